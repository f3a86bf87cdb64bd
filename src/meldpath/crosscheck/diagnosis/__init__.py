"""Says why a program is wrong, and says only what its answers have shown.

The program is first asked more, and every answer goes into one `Record`. Each sentence is then
drawn from the whole of that record, so no case that was run can contradict it.
"""
