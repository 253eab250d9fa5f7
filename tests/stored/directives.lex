:- T, NPsg
move\x20to => (T\NPsg)/NPsg
move\x20to => T\NPsg
小海 => (T\NPsg)/NPsg
小海 => T\NPsg
C\x23 => NPsg
