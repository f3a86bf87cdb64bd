// poj1101, by relaxing (cell, direction) from a queue. It is right, unless it is built with a
// macro.
#include <stdio.h>
#include <string.h>

#ifdef NO_FAR_RING
#define RING 0
#else
#define RING 1
#endif

#define QUEUE 65536

struct State {
  int x, y, d;
} q[QUEUE];
char g[80][80];
int seg[80][80][4], w, h, ex, ey, best;
unsigned head, tail;
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

void step(int x, int y, int d, int used) {
  x += dx[d];
  y += dy[d];
  if (x < 0 || y < 0 || x > w + RING || y > h + RING || used >= seg[y][x][d]) return;
  seg[y][x][d] = used;
  if (x == ex && y == ey && used < best) best = used;
  if (g[y][x] != 'X') q[tail++ % QUEUE] = (struct State){x, y, d};
}

int main(void) {
  for (int board = 1, sx, sy; scanf("%d%d", &w, &h) == 2 && w; board++) {
    memset(g, 0, sizeof g);
#ifdef SKIPS_SPACES
    scanf("\n");
#else
    getchar();
#endif
    for (int y = 1; y <= h; y++) fgets(g[y] + 1, 79, stdin);
    printf("Board #%d:\n", board);
    for (int pair = 1; scanf("%d%d%d%d", &sx, &sy, &ex, &ey) == 4 && sx; pair++) {
#ifdef EIGHT_SEGMENTS
      const int none = 9;
#else
      const int none = 10000;
#endif
      best = none;
      for (int y = 0; y <= h + 1; y++) memset(seg[y], 63, (w + 2) * sizeof seg[0][0]);
      for (int d = 0; d < 4; d++) step(sx, sy, d, 1);
      while (head != tail) {
        struct State u = q[head++ % QUEUE];
        for (int d = 0; d < 4; d++) step(u.x, u.y, d, seg[u.y][u.x][u.d] + (d != u.d));
      }
#ifdef PRINTS_TURNS
      printf(best < none ? "Pair %d: %d segments.\n" : "Pair %d: impossible.\n", pair, best - 1);
#else
      printf(best < none ? "Pair %d: %d segments.\n" : "Pair %d: impossible.\n", pair, best);
#endif
    }
    puts("");
  }
}
