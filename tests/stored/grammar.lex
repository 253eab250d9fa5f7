:- S, np
Joan => np
Kazimierz => np
works => S\np
teaches => (S\np)/np
teaches => S\np
hardly => (S\np)\(S\np)
