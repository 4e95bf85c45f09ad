/* What a team in C or C++ includes. docs/c.md describes it. */
#ifndef PLAYERS_H
#define PLAYERS_H

#include "soccer.h"

/* gridsoccer compiles every team as the east one, and turns the field for it when it plays west. */
#ifdef WEST_TEAM
#define UN(name) WEST##name
#define TEAMMATE WEST_PLAYER
#define OPPONENT EAST_PLAYER
#else
#define UN(name) EAST##name
#define TEAMMATE EAST_PLAYER
#define OPPONENT WEST_PLAYER
#endif
#define unique_name(name) UN(name)

/* The rest is gridsoccer's own. Its prefix keeps it clear of the names in older teams. */

#define GS_OFF_FIELD (-1)
enum { GS_TCL, GS_CLASSIC };
enum { GS_TEAM_COLOR, GS_RED, GS_ORANGE, GS_YELLOW, GS_GREEN, GS_BLUE, GS_PURPLE, GS_WHITE };

#ifdef __cplusplus
extern "C" {
#endif

/* The game's settings. */
int gs_rules(void);
int gs_kicker_follows(void);
int gs_points(void);

/* The senses of the player on turn. */
int gs_tick(void);              /* ticks played so far in this point */
int gs_terrain(int direction);  /* EMPTY for open field, GOAL, BOUNDARY or GS_OFF_FIELD */
int gs_is_free(int direction);  /* whether a player may stand there, and nothing does */

/* Under the tcl rules only. Under classic, a distance is 0. Rank 0 is the nearest of the four. */
int gs_ball_distance(void);
int gs_opponent_distance(int rank);
int gs_opponent_direction(int rank);

/* A number in [0, 1), from the same seeded stream as rand(). */
double gs_random(void);

/* Marks for the viewers, in the team's own frame. They stay until its next turn. */
void gs_draw_square(int x, int y, int color);
void gs_draw_line(int from_x, int from_y, int to_x, int to_y, int color);
void gs_draw_label(int x, int y, const char *text, int color);

#ifdef __cplusplus
}
#endif

#endif
