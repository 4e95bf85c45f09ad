# You always attack west. x grows to the east, and y to the south.
proc TeamName {} {return "My Team"}

# Called once a game. Global variables are the four players' shared memory.
proc InitializeGame {} {
    set ::conceded 0
}

# Answer with a direction, KICK, or PLAYER to stay.
proc Chase {} {
    set ball [BallDirection]

    # The ball is not beside this player: run towards it.
    if {![Content $ball BALL]} {return $ball}

    # A kick sends the ball straight away from the kicker, so kick only from its east.
    if {$ball in {W NW SW}} {return KICK}

    # Otherwise step round it.
    if {$ball eq "N"} {return NE}
    if {$ball in {S E}} {return SE}
    return E
}

# Each is called on its player's turn.
proc Player1 {} {Chase}
proc Player2 {} {Chase}
proc Player3 {} {Chase}
proc Player4 {} {Chase}

proc LostPoint {} {
    puts "We have lost [incr ::conceded] so far. Who was behind the ball?"
}
