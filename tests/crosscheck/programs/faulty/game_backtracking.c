// poj1101. Its answers are right, but it tries every path that could still be the best.
#include <stdio.h>
#include <string.h>

char g[80][80], on_path[80][80];
int w, h, ex, ey, best;
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

void dfs(int x, int y, int dir, int seg) {
  if (seg >= best) return;
  if (x == ex && y == ey) {
    best = seg;
    return;
  }
  for (int d = 0; d < 4; d++) {
    int nx = x + dx[d], ny = y + dy[d];
    if (nx < 0 || ny < 0 || nx > w + 1 || ny > h + 1 || on_path[ny][nx]) continue;
    if (g[ny][nx] == 'X' && (nx != ex || ny != ey)) continue;
    on_path[ny][nx] = 1;
    dfs(nx, ny, d, seg + (d != dir));
    on_path[ny][nx] = 0;
  }
}

int main(void) {
  for (int board = 1, sx, sy; scanf("%d%d", &w, &h) == 2 && w; board++) {
    memset(g, 0, sizeof g);
    getchar();
    for (int y = 1; y <= h; y++) fgets(g[y] + 1, 79, stdin);
    printf("Board #%d:\n", board);
    for (int pair = 1; scanf("%d%d%d%d", &sx, &sy, &ex, &ey) == 4 && sx; pair++) {
      best = 100000;
      dfs(sx, sy, -1, 0);
      printf(best < 100000 ? "Pair %d: %d segments.\n" : "Pair %d: impossible.\n", pair, best);
    }
    puts("");
  }
}
