"""Did a change fix what was found before it, and did it break anything?"""
