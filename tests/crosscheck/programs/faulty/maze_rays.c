// hdu1728, by straight rays. It is right, unless it is built with one of the macros below.
#include <stdio.h>
#include <string.h>

struct Node {
  int x, y;
#ifdef THREE_BITS
  unsigned turn : 3;
#else
  int turn;
#endif
} q[1000000];
char g[105][105], vis[105][105];
int head, tail, m, n;
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

int inside(int x, int y) {
#ifdef BOUNDS_SWAPPED
  return x >= 1 && y >= 1 && x <= n && y <= m;
#else
  return x >= 1 && y >= 1 && x <= m && y <= n;
#endif
}

int bfs(int sx, int sy, int ex, int ey, int k) {
#ifndef QUEUE_KEPT
  head = tail = 0;
#endif
  memset(vis, 0, sizeof vis);
  q[tail++] = (struct Node){sx, sy, 0};
  while (head < tail) {
    struct Node u = q[head++];
    if (u.x == ex && u.y == ey) return 1;
#ifdef FIRST_STEP_TURNS
    if (u.turn >= k) continue;
#else
    if (u.turn > k) continue;
#endif
    for (int d = 0; d < 4; d++) {
      int x = u.x + dx[d], y = u.y + dy[d];
      for (; inside(x, y) && g[x][y] == '.'; x += dx[d], y += dy[d]) {
        if (!vis[x][y]) q[tail++] = (struct Node){x, y, u.turn + 1};
        vis[x][y] = 1;
      }
    }
  }
  return 0;
}

int main(void) {
  int t, k, sx, sy, ex, ey;
  for (scanf("%d", &t); t--;) {
    scanf("%d%d", &m, &n);
    memset(g, 0, sizeof g);
    for (int i = 1; i <= m; i++) scanf("%s", g[i] + 1);
    scanf("%d%d%d%d%d", &k, &sy, &sx, &ey, &ex);
    puts(bfs(sx, sy, ex, ey, k) ? "yes" : "no");
  }
}
