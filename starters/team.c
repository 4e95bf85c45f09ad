/* You always attack west. x grows to the east, and y to the south. */
#include <stdio.h>
#include "players.h"

/* Global variables are the four players' shared memory. They start afresh each game. */
static int points_lost = 0;

/* Answer with a direction, KICK or DO_NOTHING. local_area[N] is what lies just north of you. */
static int chase(int local_area[9], int ball_direction, int x, int y) {
  /* The ball is not beside this player: run towards it. */
  if (local_area[ball_direction] != BALL) return ball_direction;

  /* A kick sends the ball straight away from the kicker, so kick only from its east. */
  if (ball_direction == W || ball_direction == NW || ball_direction == SW) return KICK;

  /* Otherwise step round it. */
  if (ball_direction == N) return NE;
  if (ball_direction == S || ball_direction == E) return SE;
  return E;
}

/* Each player is called in its turn. Give them different jobs! */
int UN(player1)(int area[9], int ball, int x, int y) { return chase(area, ball, x, y); }
int UN(player2)(int area[9], int ball, int x, int y) { return chase(area, ball, x, y); }
int UN(player3)(int area[9], int ball, int x, int y) { return chase(area, ball, x, y); }
int UN(player4)(int area[9], int ball, int x, int y) { return chase(area, ball, x, y); }

char *UN(team_name)(void) { return "My Team"; }

/* You may also define initialize_game, initialize_point, won_point and game_over. */
void UN(lost_point)(void) {
  points_lost++;
  printf("We have lost %d. Who was behind the ball?\n", points_lost);
}
