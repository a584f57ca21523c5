% Refraction grid embedding, as a program for clingo. Add rules of your own below.
%
%   clingo embedding.lp MISSION.lp -c dimensions=2 -c width=10     one embedding
%   ... 0 -q                                                       count them
%   ... 0 -q --project=project                                     count beam sets
%   ... -c tuned=yes --heuristic=Domain                            the faster formulation
%
% Both formulations have the same at/3 and port/3 solutions. Only the plain one
% derives grid_edge/3, so do not combine tuned=yes with --project.

% A mission sets its own grid as in `#const width = 4. [override]`.
#const dimensions = 2.
#const width = 10.
#const tuned = no.

#defined type/2.
#defined graph_edge/2.

%%% Grid and pieces

axis(0..dimensions-1).
step(0..width-1).
ineq(lt;gt).
dir((A,R)) :- axis(A), ineq(R).
opposite((A,lt),(A,gt);(A,gt),(A,lt)) :- axis(A).

% ports(Type, Inputs, Outputs). A blocker has no row, hence no ports. A mission may add rows.
ports(source,0,1).    ports(target,1,0).    ports(bender,1,1).
ports(splitter2,1,2). ports(splitter3,1,3).
ports(combiner2,2,1). ports(combiner3,3,1).

piece(P) :- type(P,_).
piece_ports(P,in,N)  :- type(P,T), ports(T,N,_), N > 0.
piece_ports(P,out,N) :- type(P,T), ports(T,_,N), N > 0.

%%% Choices

{ at(P,A,S) : step(S) } = 1 :- piece(P), axis(A).
{ port(P,D,Sense) : dir(D) } = N :- piece_ports(P,Sense,N).

:- port(P,D,in), port(P,D,out).
:- dimensions > 1, type(P,bender), port(P,D,in), port(P,E,out), opposite(D,E).

%%% Plain formulation: compare every pair of pieces, trace every beam

pair(P,Q) :- tuned = no, piece(P), piece(Q), P < Q.

% One weighted sum per comparison: O(width), not O(width^2).
lt_coord(P,Q,A) :- pair(P,Q), axis(A), #sum { S,l : at(P,A,S); -S,r : at(Q,A,S) } < 0.
gt_coord(P,Q,A) :- pair(P,Q), axis(A), #sum { S,l : at(P,A,S); -S,r : at(Q,A,S) } > 0.
eq_coord(P,Q,A) :- pair(P,Q), axis(A), not lt_coord(P,Q,A), not gt_coord(P,Q,A).

:- pair(P,Q), eq_coord(P,Q,A) : axis(A).

% relative_dir(P,Q,(A,lt)): P and Q differ on axis A only, and P is the smaller.
relative_dir(P,Q,(A,lt);Q,P,(A,gt)) :- lt_coord(P,Q,A), eq_coord(P,Q,B) : axis(B), B != A.
relative_dir(P,Q,(A,gt);Q,P,(A,lt)) :- gt_coord(P,Q,A), eq_coord(P,Q,B) : axis(B), B != A.

portable(P,Q,D) :- tuned = no, port(P,D,out), opposite(D,E), port(Q,E,in), P != Q.
blocked(P,Q,D) :- portable(P,Q,D), relative_dir(P,M,D), relative_dir(M,Q,D).
grid_edge(P,Q,D) :- portable(P,Q,D), relative_dir(P,Q,D), not blocked(P,Q,D).
embedded_edge(P,Q) :- grid_edge(P,Q,_).

:- tuned = no, graph_edge(P,Q), not embedded_edge(P,Q).

%%% Tuned formulation: choose a direction per mission edge, reason about cells

{ beam(P,Q,D) : dir(D) } = 1 :- tuned = yes, graph_edge(P,Q).
:- beam(P,Q,D), not port(P,D,out).
:- beam(P,Q,D), opposite(D,E), not port(Q,E,in).
:- port(P,D,out), 2 { beam(P,Q,D) }.
:- port(Q,E,in), opposite(D,E), 2 { beam(P,Q,D) }.

% ge(P,A,S): the coordinate of P on axis A is at least S.
linked(P;Q) :- tuned = yes, graph_edge(P,Q).
ge(P,A,S) :- linked(P), at(P,A,S).
ge(P,A,S-1) :- ge(P,A,S), S > 0.

along(P,Q,A) :- beam(P,Q,(A,_)).
level(P,Q,B) :- along(P,Q,A), axis(B), B != A.
:- level(P,Q,B), ge(P,B,S), not ge(Q,B,S).
:- level(P,Q,B), ge(Q,B,S), not ge(P,B,S).
:- beam(P,Q,(A,lt)), ge(P,A,S), not ge(Q,A,S+1).
:- beam(P,Q,(A,gt)), ge(Q,A,S), not ge(P,A,S+1).

cell(0..width**dimensions-1) :- tuned = yes.
coord(C,A,C/(width**A)\width) :- cell(C), axis(A).
on(P,C) :- piece(P), cell(C), at(P,A,S) : coord(C,A,S).
inside(P,Q,A,S) :- beam(P,Q,(A,lt)), ge(Q,A,S+1), not ge(P,A,S), step(S).
inside(P,Q,A,S) :- beam(P,Q,(A,gt)), ge(P,A,S+1), not ge(Q,A,S), step(S).
lit(C) :- inside(P,Q,A,S), coord(C,A,S), at(P,B,T) : coord(C,B,T), B != A.
:- cell(C), 2 { on(P,C); lit(C) }.

% Read only with --heuristic=Domain: settle the beams first.
#heuristic beam(P,Q,D) : tuned = yes, graph_edge(P,Q), dir(D). [1,level]

#show at/3.
#show port/3.
#project grid_edge/3.
