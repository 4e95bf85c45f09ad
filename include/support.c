/* Linked into every C team: it joins ASCII Soccer's entry points to the interface for WebAssembly. */
#define _GNU_SOURCE
#include "support-library.h"
#include "support-files.h"

#include "players.h"

#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(tick) int game_tick(void);
IMPORT(ball_distance) int game_ball_distance(void);
IMPORT(opponent_direction) int game_opponent_direction(int rank);
IMPORT(opponent_distance) int game_opponent_distance(int rank);
IMPORT(draw_square) void game_draw_square(int x, int y, int color);
IMPORT(draw_line) void game_draw_line(int from_x, int from_y, int to_x, int to_y, int color);
IMPORT(draw_label) void game_draw_label(int x, int y, const char *text, int length, int color);

/* The game counts directions clockwise from north, and then kick and stay. */
enum { GAME_KICK = 8, GAME_STAY };
enum { SEES_NOTHING, SEES_BALL, SEES_TEAMMATE, SEES_OPPONENT, SEES_BLOCK };
static const int FROM_GAME[] = {N, NE, E, SE, S, SW, W, NW};
static const int TO_GAME[] = {7, 0, 1, 6, GAME_STAY, 2, 5, 4, 3, GAME_KICK};
static const int OCCUPANTS[] = {EMPTY, BALL, TEAMMATE, OPPONENT, BOUNDARY};

static struct { int rules, kicker_follows, points, width, height; } game;
static struct { int x, y, around; } turn;

static int is_direction(int direction) { return direction >= NW && direction <= SE; }
static int seen_at(int around, int game_direction) { return (around >> (3 * game_direction)) & 7; }

int gs_rules(void) { return game.rules; }
int gs_kicker_follows(void) { return game.kicker_follows; }
int gs_points(void) { return game.points; }
int gs_tick(void) { return game_tick(); }
int gs_ball_distance(void) { return game_ball_distance(); }
int gs_opponent_distance(int rank) { return game_opponent_distance(rank); }
int gs_opponent_direction(int rank) { return FROM_GAME[game_opponent_direction(rank)]; }
double gs_random(void) { return game_random(); }

int gs_terrain(int direction) {
  int x = turn.x + direction % 3 - 1, y = turn.y + direction / 3 - 1;
  if (!is_direction(direction) || x < 0 || x >= game.width || y < 0 || y >= game.height) return GS_OFF_FIELD;
  if (y == 0 || y == game.height - 1) return BOUNDARY;
  return x == 0 || x == game.width - 1 ? GOAL : EMPTY;
}

int gs_is_free(int direction) {
  return is_direction(direction) && direction != PLAYER && seen_at(turn.around, TO_GAME[direction]) == SEES_NOTHING;
}

void gs_draw_square(int x, int y, int color) { game_draw_square(x, y, color); }

void gs_draw_line(int from_x, int from_y, int to_x, int to_y, int color) {
  game_draw_line(from_x, from_y, to_x, to_y, color);
}

void gs_draw_label(int x, int y, const char *text, int color) {
  game_draw_label(x, y, text, strlen(text), color);
}

/* As in ASCII Soccer, a goal or sideline square with nothing on it shows as what it is. */
static void mark_edges(int local_area[9]) {
#pragma unroll
  for (int direction = NW; direction <= SE; direction++) {
    int terrain = gs_terrain(direction), seen = local_area[direction];
    if ((seen == EMPTY || seen == BOUNDARY) && terrain != GS_OFF_FIELD) local_area[direction] = terrain;
  }
}

static int ask(int player, int local_area[9], int ball_direction, int x, int y) {
  switch (player) {
    case 1: return UN(player1)(local_area, ball_direction, x, y);
    case 2: return UN(player2)(local_area, ball_direction, x, y);
    case 3: return UN(player3)(local_area, ball_direction, x, y);
    default: return UN(player4)(local_area, ball_direction, x, y);
  }
}

EXPORT(act) int gridsoccer_act(int player, int x, int y, int ball_direction, int around) {
  /* Some teams read past the end, with KICK or DO_NOTHING for an index. */
  int local_area[BIGGEST_ACTION + 1] = {[PLAYER] = TEAMMATE};
  turn.x = x;
  turn.y = y;
  turn.around = around;
#pragma unroll
  for (int direction = 0; direction < 8; direction++)
    local_area[FROM_GAME[direction]] = OCCUPANTS[seen_at(around, direction)];
  if (x < 2 || y < 2 || x >= game.width - 2 || y >= game.height - 2) mark_edges(local_area);

  int action = ask(player, local_area, FROM_GAME[ball_direction], x, y);
  return action >= NW && action <= KICK ? TO_GAME[action] : GAME_STAY;
}

REPLACEABLE char *UN(team_name)(void) { return NULL; }
REPLACEABLE void UN(initialize_game)(void) {}
REPLACEABLE void UN(initialize_point)(void) {}
REPLACEABLE void UN(won_point)(void) {}
REPLACEABLE void UN(lost_point)(void) {}
REPLACEABLE void UN(game_over)(void) {}

EXPORT(create) void gridsoccer_create(int rules, int kicker_follows, int points, int width, int height) {
  game = (typeof(game)){rules, kicker_follows, points, width, height};
  /* So that what a turn prints is filed under that turn, and survives a crash. */
  setvbuf(stdout, NULL, _IONBF, 0);
  UN(initialize_game)();
}

EXPORT(team_name) char *gridsoccer_team_name(void) { return UN(team_name)(); }
EXPORT(point_start) void gridsoccer_point_start(void) { UN(initialize_point)(); }
EXPORT(point_won) void gridsoccer_point_won(void) { UN(won_point)(); }
EXPORT(point_lost) void gridsoccer_point_lost(void) { UN(lost_point)(); }
EXPORT(game_over) void gridsoccer_game_over(void) { UN(game_over)(); }
