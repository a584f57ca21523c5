% A beam is split, and only one of its halves is bent before they join.
type(s,source; fork,splitter2; b,bender; join,combiner2; t,target).
graph_edge(s,fork; fork,b; b,join; fork,join; join,t).
