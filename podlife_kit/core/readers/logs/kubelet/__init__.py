"""A kubelet's log.

klog.py         finds the lines on pods, and takes each apart
klog_times.py   gives them the year and the zone that klog leaves out
held_logs.py    keeps the lines until every file is read, since one file may date or continue another
pods.py         follows each pod through them
"""
