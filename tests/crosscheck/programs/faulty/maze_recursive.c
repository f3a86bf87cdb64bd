// hdu1728. It goes on from a cell only with strictly fewer turns, and never tests the start.
#include <stdio.h>
#include <string.h>

char g[105][105];
int best[105][105], m, n, k, ex, ey;
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

int dfs(int x, int y, int dir, int turn) {
  for (int d = 0; d < 4; d++) {
    int nx = x + dx[d], ny = y + dy[d], nt = turn + (dir != -1 && dir != d);
    if (nx < 1 || ny < 1 || nx > m || ny > n || g[nx][ny] == '*') continue;
    if (nt > k || nt >= best[nx][ny]) continue;
    best[nx][ny] = nt;
    if ((nx == ex && ny == ey) || dfs(nx, ny, d, nt)) return 1;
  }
  return 0;
}

int main(void) {
  int t, sx, sy;
  for (scanf("%d", &t); t--;) {
    scanf("%d%d", &m, &n);
    for (int i = 1; i <= m; i++) scanf("%s", g[i] + 1);
    scanf("%d%d%d%d%d", &k, &sy, &sx, &ey, &ex);
    memset(best, 63, sizeof best);
    best[sx][sy] = 0;
    puts(dfs(sx, sy, -1, 0) ? "yes" : "no");
  }
}
