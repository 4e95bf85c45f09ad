# A rubric for gridsoccer:  gridsoccer grade SUBMISSIONS --rubric rubric.yml --out results
version: 1
title: Grid soccer # the assignment's name in the gradebook

# Students who have this file get the marks that you get.
# For the final run you can keep another seed to yourself, and give it with --seed.
seed: 1
rules: tcl
points: 7
limits:
  turnMs: 1000
  averageMs: 10
  memoryMb: 256

games: 100 # against each opponent
mostGames: 800 # the games are doubled, up to this many, while a result is too close to a threshold
allowBuiltIn: false # whether an entry may import the built-in teams

# From easy to hard. `gridsoccer teams` lists the built-in teams, and a path names a team of your own.
# The highest win rate that is reached gives the marks.
opponents:
  - team: random
    marks:
      90%: 20
  - team: kickers
    marks:
      50%: 10
      80%: 20
  - team: rollers
    marks:
      25%: 10
      50%: 20
  - team: cows
    marks:
      25%: 10
      50%: 20
  - team: stoppers # this and the next are rungs, which never change
    marks:
      25%: 5
      50%: 10
  - team: veterans
    marks: 10 # times the win rate
