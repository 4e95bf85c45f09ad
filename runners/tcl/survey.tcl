# Says which Tcl this is and where it lives, so that a sandbox can show it.
fconfigure stdout -encoding utf-8 -translation lf
puts [join [list [info tclversion] [info nameofexecutable] [info library]] \t]
