/* The numbers and entry points that teams for Tucker Balch's ASCII Soccer rely on. */
#ifndef SOCCER_H
#define SOCCER_H

/* The field's width and height. gridsoccer sets them to 79 and 33 under the tcl rules. */
#ifndef MAX_X
#define MAX_X 80
#define MAX_Y 23
#else
/* They are not going away: the warning tells gridsoccer to compile a file for each field. */
#pragma clang deprecated(MAX_X)
#pragma clang deprecated(MAX_Y)
#endif

#define KICK_DIST 10  /* squares that a kick flies */
#define TIME_LIMIT 20 /* ticks of a scrum before the classic rules nudge the ball */
#define TIME_OUT 3000 /* ticks of a point before the ball returns to the centre */

/* Directions. They index local_area, which lists its three rows from the north-west. */
#define NW 0
#define N 1
#define NE 2
#define W 3
#define PLAYER 4
#define E 5
#define SW 6
#define S 7
#define SE 8

/* An action is a direction or one of these. Any other number means stay. */
#define KICK 9
#define DO_NOTHING 10
#define BIGGEST_ACTION DO_NOTHING

/* What local_area holds. players.h adds TEAMMATE and OPPONENT. */
#define EMPTY 0
#define GOAL 1
#define BALL 2
#define BOUNDARY 3
#define WEST_PLAYER 6
#define EAST_PLAYER 7
#define BIGGEST_SIT EAST_PLAYER

#ifndef PI
#define PI 3.1415927
#endif
#define SQR2 1.4142136

#ifdef __cplusplus
extern "C" {
#endif

/* A team must define the four players. The others may be left out. */
#define GS_DECLARE_TEAM(side)                                             \
  int side##player1(int *, int, int, int), side##player2(int *, int, int, int), \
      side##player3(int *, int, int, int), side##player4(int *, int, int, int); \
  char *side##team_name(void);                                            \
  void side##initialize_game(void), side##initialize_point(void), side##won_point(void), \
      side##lost_point(void), side##game_over(void);
GS_DECLARE_TEAM(EAST)
GS_DECLARE_TEAM(WEST)

#ifdef __cplusplus
}
#endif

#endif
