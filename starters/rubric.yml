# A rubric for gridsoccer:  gridsoccer grade SUBMISSIONS --rubric rubric.yml --out results
version: 2
title: Grid soccer # the assignment's name in the gradebook
# scaleTo: 20 # the assignment's points, if they are not the total of the marks below

# deadline: 2027-03-05 23:59 America/New_York
# late:
#   perDay: 10%
#   zeroAfterDays: 5

# Students who have this file get the marks that you get.
# For the final run you can keep another seed to yourself, and give it with --seed.
seed: 1
rules: tcl
points: 7
limits:
  turnMs: 1000
  averageMs: 10
  memoryMb: 256

sequential: true # the games against an opponent stop when they settle the mark
mostGames: 1000 # for a result that stays close to a threshold
allowBuiltIn: false # whether an entry may import or copy the built-in teams

# From easy to hard. `gridsoccer teams` lists the built-in teams, and a path names a team of your own.
# The highest win rate that is reached gives the marks.
# The starter earns 10, the tutorial's first team 25, and its tuned team 40.
opponents:
  - team: random
    marks:
      75%: 10
  - team: wall
    marks:
      30%: 15
      70%: 30
  - team: spaniels
    marks:
      50%: 15
  - team: cows
    marks:
      50%: 15
  - team: stoppers # this and the next two are rungs, which never change
    marks:
      50%: 10
  - team: strikers
    marks:
      50%: 10
  - team: veterans
    marks:
      50%: 10
