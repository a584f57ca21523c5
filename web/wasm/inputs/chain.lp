% One beam goes from the source through every bender to the target.
type(s,source; b(1..12),bender; t,target).
type(x(1..6),blocker).
graph_edge(s,b(1); b(12),t).
graph_edge(b(1),b(2); b(2),b(3); b(3),b(4); b(4),b(5); b(5),b(6); b(6),b(7)).
graph_edge(b(7),b(8); b(8),b(9); b(9),b(10); b(10),b(11); b(11),b(12)).
