# Plays many games at once, with a call from each of them in one request. Each has an interpreter of its own.
namespace eval batch {
    variable COMPASS {N NE E SE S SW W NW}
    variable HOOKS {InitializePoint WonPoint LostPoint GameOver}
    variable ANSWERS {N 0 NE 1 E 2 SE 3 S 4 SW 5 W 6 NW 7 KICK 8 STAY 9 PLAYER 9}

    # From three bits for each direction to a word of the line protocol. Few patterns occur.
    proc word {legend bits} {
        variable words
        if {[info exists words($legend$bits)]} {return $words($legend$bits)}
        set letters [lmap shift {0 3 6 9 12 15 18 21} {string index $legend [expr {$bits >> $shift & 7}]}]
        set words($legend$bits) [join $letters {}]
    }

    proc createAll {requests} {
        join [lmap request [split $requests \;] {
            set game [lassign $request slot]
            set failed [catch {
                loadTeam $game game$slot
                callIfDefined InitializeGame
            }]
            expr {$failed ? "!" : "k"}
        }] {}
    }

    proc hook {slot index} {
        variable HOOKS
        set ::team game$slot
        callIfDefined [lindex $HOOKS $index]
        if {$index == 3} {interp delete game$slot}
    }

    proc callAll {records} {
        variable COMPASS
        variable ANSWERS
        binary scan [binary decode base64 $records] i* numbers
        set answers ""
        foreach {slot player tick x y around terrain ball a b c d} $numbers {
            if {$player == 0} {
                append answers [expr {[catch {hook $slot $tick}] ? "!" : "k"}]
                continue
            }
            set ::team game$slot
            set turn [list act $player $tick $x $y [word ebtox $around] [word fgsx $terrain] [lindex $COMPASS [expr {$ball & 7}]]]
            if {$ball < 8} {
                lappend turn - - - - - - - - -
            } else {
                lappend turn [expr {$ball >> 3}]
                foreach seen [list $a $b $c $d] {lappend turn [lindex $COMPASS [expr {$seen & 7}]] [expr {$seen >> 3}]}
            }
            if {[catch {dict get $ANSWERS [$::team eval [list ::gridsoccer::play $turn]]} answer]} {set answer !}
            append answers $answer
        }
        return $answers
    }

    # Answers requests until `end`.
    proc run {} {
        wire::answer [wire::lineOf ok]
        while {[gets stdin request] >= 0 && $request ne "end"} {
            set started [clock microseconds]
            set rest [string range $request [string length "games "] end]
            if {[string match games* $request]} {set answers [createAll $rest]} else {set answers [callAll $rest]}
            wire::answer [wire::lineOf "[expr {[clock microseconds] - $started}] $answers"]
        }
        foreach game [interp slaves] {interp delete $game}
    }
}
