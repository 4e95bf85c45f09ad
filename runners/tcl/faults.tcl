# Turns a team's error into a record that names its author's files and lines, and quotes no source.
namespace eval faults {
    variable MOST_PLACES 4
    variable LONGEST_REASON 1000
    # From a proc's name to the file and line where its body begins.
    variable origins {}

    # Tcl counts an error's line from the start of the proc, so note where each one starts.
    proc watchProcs {} {
        variable origins {}
        interp alias $::team ::tcl::NoteProc {} ::faults::noteProc
        $::team eval {trace add execution proc enter ::tcl::NoteProc}
    }

    proc noteProc {command _operation} {
        variable origins
        set frame [$::team eval {::info frame -2}]
        set name [lindex $command 1]
        set origin {}
        if {[dict exists $frame file]} {
            set line [expr {[dict get $frame line] + [regexp -all \n [lindex $command 2]]}]
            set origin [list [commands::ownName [dict get $frame file]] $line]
        }
        # An error names a proc as its caller did, with or without the namespace.
        set qualified [$::team eval {::namespace current}]::$name
        foreach key [list [namespace tail $name] $qualified $name] {
            dict set origins [string trimleft $key :] $origin
        }
    }

    # A place, or the whole record, from a dict of the fields of `Failure` in src/game/fault.ts.
    proc json {fields} {
        set members [lmap {name value} $fields {
            switch -- $name {
                line - lineInFunction {}
                callers {set value \[[join [lmap caller $value {json $caller}] ,]\]}
                default {set value [wire::quote $value]}
            }
            string cat [wire::quote $name] : $value
        }]
        return \{[join $members ,]\}
    }

    # A breach of the contract.
    proc raise {kind args} {
        throw FAULT [json [list kind $kind {*}$args]]
    }

    # Nothing for a proc that is not the team's own.
    proc placeOf {procedure lineInBody} {
        variable origins
        set key [string trimleft $procedure :]
        if {![dict exists $origins $key]} return
        lassign [dict get $origins $key] file line
        if {$file eq ""} {return [list file $::ENTRY function $procedure lineInFunction $lineInBody]}
        set channel [open $file]
        fconfigure $channel -encoding iso8859-1
        set lines [split [read $channel] \n]
        close $channel
        # A line that ends in a backslash is joined to the next before the body is counted.
        for {} {$lineInBody > 1} {incr line} {
            if {![string match {*\\} [lindex $lines $line-1]]} {incr lineInBody -1}
        }
        list file $file line $line
    }

    # Innermost first.
    proc places {trace} {
        variable MOST_PLACES
        set places {}
        foreach {_ kind name line} [regexp -all -inline -line {^    \((procedure|file) "(.*)" line (\d+)\)$} $trace] {
            set place [expr {$kind eq "file" ? [list file [commands::ownName $name] line $line] : [placeOf $name $line]}]
            if {$place ne "" && $place ni $places} {lappend places $place}
            if {[llength $places] == $MOST_PLACES} break
        }
        expr {[llength $places] > 0 ? $places : [list [list file $::ENTRY]]}
    }

    proc line {message code trace} {
        variable LONGEST_REASON
        if {$code eq "FAULT"} {return "fault [string map {\n { }} $message]"}
        set callers [lassign [places $trace] where]
        if {$message eq {invalid command name "socket"}} {
            return "fault [json [list kind violation {*}$where cause trespass words {the network}]]"
        }
        # The later lines of Tcl's own messages quote the source.
        regexp {^[^\n]*} [string range $message 0 $LONGEST_REASON] reason
        if {[regexp {^invalid command name "(open|exec|glob|cd|pwd|load)"$} $reason]} {
            lappend where note "a team has a safe interpreter, with no files or programs"
        }
        set kind [expr {[regexp {^TCL MEMORY} $code] ? "memory" : "crash"}]
        return "fault [json [list kind $kind {*}$where words $reason callers $callers]]"
    }
}
