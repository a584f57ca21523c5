n=3
#const m = 2. %* a *% type((a,;"q\"";f(-1..n)),bender) :- n > m, m != a.
