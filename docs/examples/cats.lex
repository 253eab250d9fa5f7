:- S, NP, N
Det :: NP/N
the => Det
cats => N[pl]
sleep => S\NP
