# Runs a team in Tcl over the line protocol. The working directory holds the team's files.
# Each game has a new safe interpreter, whose name is in `team` while it is called.

set RUNNER [file dirname [info script]]
foreach part {wire faults commands senses batch} {source -encoding utf-8 [file join $RUNNER $part.tcl]}

lassign $argv ENTRY SHARES_PROCESS
set HOOKS {pointStart InitializePoint pointWon WonPoint pointLost LostPoint gameOver GameOver}
foreach action {N NE E SE S SW W NW KICK STAY} {dict set ACTIONS $action [wire::lineOf $action]}
dict set ACTIONS PLAYER [wire::lineOf STAY]

proc defines {name} {
    llength [$::team eval [list ::info commands ::$name]]
}

proc callIfDefined {name} {
    if {[defines $name]} {$::team eval $name}
}

# Returns the commands that call its four players.
proc loadTeam {game {interpreter team}} {
    set ::team $interpreter
    lassign [lrange $game 7 8] seed recording
    if {[interp exists $::team]} {interp delete $::team}
    interp create -safe $::team
    wire::newGame $recording
    $::team eval [list expr "srand($seed)"]
    commands::offer $seed
    senses::offer $game
    faults::watchProcs
    commands::source $::ENTRY
    lmap player {Player1 Player2 Player3 Player4} {
        if {![defines $player]} {faults::raise crash file $::ENTRY cause no-player-proc words $player}
        interp alias {} $::team.$player $::team $player
    }
}

proc notAnAction {turn action} {
    set player Player[lindex $turn 1]
    set answered [list call $player words [wire::quote [string range $action 0 59]]]
    set meant [string toupper [string trim $action]]
    set hint [expr {[dict exists $::ACTIONS $meant] ? [list hint "Did you mean $meant?"] : {}}]
    faults::raise invalid-action cause not-a-tcl-action {*}[faults::placeOf $player 1] {*}$answered {*}$hint
}

proc answerTo {request} {
    switch -- [lindex $request 0] {
        name {
            loadTeam {game tcl 0 7 79 33 10 0 0}
            return "name [wire::quote [string range [callIfDefined TeamName] 0 99]]"
        }
        game {
            set ::players [loadTeam $request]
            callIfDefined InitializeGame
        }
        batch {batch::run}
        default {
            if {[dict exists $::HOOKS $request]} {callIfDefined [dict get $::HOOKS $request]}
        }
    }
    return ok
}

proc serve {} {
    global ACTIONS players
    while {[gets stdin request] >= 0} {
        set failed [catch {
            if {[lindex $request 0] eq "act"} {
                set ::senses::turn $request
                set action [[lindex $players [expr {[lindex $request 1] - 1}]]]
                if {[dict exists $ACTIONS $action]} {dict get $ACTIONS $action} else {notAnAction $request $action}
            } else {
                wire::lineOf [answerTo $request]
            }
        } answer]
        if {$failed} {set answer [wire::lineOf [faults::line $answer $::errorCode $::errorInfo]]}
        wire::answer $answer
    }
}

serve
