"""Works the timeline as a reader does, in a page or in JupyterLab."""

from playwright.sync_api import expect


class Timeline:
    def __init__(self, page):
        self.page = page
        self.chart = page.locator(".vega-embed:has([name='podlife_find'])").last

    def expect_text(self, text):
        expect(self.chart.locator("svg.marks")).to_contain_text(text, timeout=30_000)

    def times(self, strip=False):
        """The labels of the lanes' axis, or the strip's."""
        axes = self.chart.locator("svg.marks .role-axis-label", has_text=":")
        return (axes.first if strip else axes.last).locator("text").all_text_contents()

    def is_whole(self):
        """Whether the last line of text is inside the drawing."""
        self.page.wait_for_timeout(500)
        drawing = self.chart.locator("svg.marks")
        frame, last = drawing.bounding_box(), drawing.locator(".role-mark.mark-text").last.bounding_box()
        return last["y"] + last["height"] <= frame["y"] + frame["height"]

    def choose(self, menu, option):
        self.chart.locator(f"select[name='podlife_{menu}']").select_option(label=option)

    def offered(self, menu):
        return self.chart.locator(f"select[name='podlife_{menu}'] option").all_text_contents()[1:]

    def find(self, words):
        self.chart.locator("input[name='podlife_find']").fill(words)

    def turn_to(self, number):
        self.chart.locator("input[name='podlife_page']").fill(str(number))

    def pick(self, pod):
        self.chart.locator("svg.marks").get_by_text(pod, exact=True).first.click()

    def brush(self, start, end):
        """Drags across the top strip, between two shares of its width."""
        strip = self.chart.locator("svg.marks .role-scope > g > path.background").first
        strip.scroll_into_view_if_needed()
        box, mouse = strip.bounding_box(), self.page.mouse
        mouse.move(box["x"] + box["width"] * start, box["y"] + 8)
        mouse.down()
        mouse.move(box["x"] + box["width"] * end, box["y"] + 8, steps=3)
        mouse.up()
