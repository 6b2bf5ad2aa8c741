{why: 'Every Service in use has a Ready pod. One has no selector, and one is parked for weeks.', most: 0, verdicts: {no-endpoints: clear}}
