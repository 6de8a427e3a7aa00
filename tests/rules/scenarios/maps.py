"""A Pioneers map, written for these tests."""

LAGOON = """\
# A comment, which means nothing.
title Lagoon
desc Drawn by Zoë, "just" for \\ tests.
desc Two islands.
domestic-trade
num-players 3
victory-points 9
num-roads 12
num-ships 8
num-settlements 5
num-cities 3
resource-count 17
develop-soldier 6
develop-road 1
develop-chapel 1
develop-market 2
chits 5,9,4,10
map
s,s,s?5,s,s,s,s
s,t3,d4,p0+,s,g9,s
sw0+,h1,m7,f2,d8,s,s
s,s,s,s,s,s,-
.
"""
