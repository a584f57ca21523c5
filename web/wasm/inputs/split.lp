% A beam is split, and joined again.
#const width = 7.
#const blockers = 2.
type(s,source; fork,splitter2; b(1..2),bender; join,combiner2; t,target).
type(x(1..blockers),blocker).
graph_edge(s,fork; fork,b(1..2); b(1..2),join; join,t).
