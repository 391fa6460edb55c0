(Turns a shoulder on the blank.)
G21 G18 G90
M3 S1200
G0 X19 Z2
G1 Z-20 F900
G1 X21
G0 Z2
M5
