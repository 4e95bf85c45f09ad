# What is sent to the judge: answers, and the team's log and drawings.
namespace eval wire {
    # The judge keeps less than either of these, and says where it has cut.
    variable LONGEST_LINE 2000
    variable MOST_LOGGED 2500000
    # A call's first notes are sent at once, so that they are seen even if the call never returns.
    variable PROMPT_NOTES 100

    variable ESCAPES {\\ \\\\ \" \\\"}
    apply {{} {
        variable ESCAPES
        for {set code 0} {$code < 32} {incr code} {lappend ESCAPES [format %c $code] [format {\u%04x} $code]}
    } ::wire}

    # Tcl 9 would otherwise fail on half a surrogate pair in a team's text.
    variable LENIENT [expr {[info tclversion] >= 9 ? {-profile replace} : {}}]

    variable room 0
    variable unfinished ""
    variable notes 0

    fconfigure stdin -translation binary
    fconfigure stdout -translation binary -buffering full

    proc newGame {isRecorded} {
        variable MOST_LOGGED
        variable recording $isRecorded
        variable room [expr {$recording ? $MOST_LOGGED : 0}]
    }

    # As a JSON string.
    proc quote {text} {
        variable ESCAPES
        return \"[string map $ESCAPES $text]\"
    }

    proc note {kind json} {
        variable PROMPT_NOTES
        variable notes
        puts -nonewline stdout [lineOf "$kind $json"]
        if {[incr notes] <= $PROMPT_NOTES} {flush stdout}
    }

    proc log {text} {
        variable LONGEST_LINE
        variable room
        variable unfinished
        if {$room <= 0} return
        set lines [split $unfinished$text \n]
        set unfinished [string range [lindex $lines end] 0 $LONGEST_LINE]
        foreach line [lrange $lines 0 end-1] {
            set kept [string range $line 0 $LONGEST_LINE]
            note log [quote $kept]
            if {[incr room [expr {-1 - [string length $kept]}]] <= 0} {
                set unfinished ""
                break
            }
        }
    }

    proc lineOf {message} {
        variable LENIENT
        encoding convertto {*}$LENIENT utf-8 "@gs $message\n"
    }

    proc answer {line} {
        variable unfinished
        if {$unfinished ne ""} {log \n}
        variable notes 0
        puts -nonewline stdout $line
        flush stdout
    }
}
