// hdu1728. It reads the row before the column, and closes a cell the first time that it is popped.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

struct Node {
  int x, y, dir, turn;
  bool operator<(const Node& o) const { return turn > o.turn; }
};
char g[105][105];
bool vis[105][105];
int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int main() {
  int t, m, n, k, sx, sy, ex, ey;
  for (scanf("%d", &t); t--;) {
    scanf("%d%d", &m, &n);
    for (int i = 1; i <= m; i++) scanf("%s", g[i] + 1);
    scanf("%d%d%d%d%d", &k, &sx, &sy, &ex, &ey);
    memset(vis, 0, sizeof vis);
    priority_queue<Node> q;
    q.push({sx, sy, -1, 0});
    bool ok = false;
    while (!q.empty() && !ok) {
      Node u = q.top();
      q.pop();
      if (vis[u.x][u.y] || u.turn > k) continue;
      vis[u.x][u.y] = true;
      ok = u.x == ex && u.y == ey;
      for (int d = 0; d < 4; d++) {
        int x = u.x + dx[d], y = u.y + dy[d];
        if (x < 1 || y < 1 || x > m || y > n || g[x][y] == '*') continue;
        q.push({x, y, d, u.turn + (u.dir >= 0 && u.dir != d)});
      }
    }
    puts(ok ? "yes" : "no");
  }
}
