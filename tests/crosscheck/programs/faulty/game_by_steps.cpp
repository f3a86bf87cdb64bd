// poj1101, for Visual C++ 6. It counts the segments of a path of fewest steps.
#include <iostream.h>
#include <stdio.h>

struct Node {
  int x, y, dir, seg;
} data[10000];
char map[80][80], line[100];
int vis[80][80], w, h, end;
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

int put(int x, int y, int dir, int seg) {
  Node v = {x, y, dir, seg};
  vis[y][x] = 1;
  data[end++] = v;
}

int bfs(int sx, int sy, int ex, int ey) {
  memset(vis, 0, sizeof vis);
  end = 0;
  put(sx, sy, -1, 0);
  for (int at = 0; at < end; at++) {
    Node u = data[at];
    for (int d = 0; d < 4; d++) {
      int x = u.x + dx[d], y = u.y + dy[d];
      if (x == ex && y == ey) return u.seg + (d != u.dir);
      if (x < 0 || y < 0 || x > w + 1 || y > h + 1 || vis[y][x] || map[y][x] == 'X') continue;
      put(x, y, d, u.seg + (d != u.dir));
    }
  }
  return 0;
}

void main() {
  __int64 board = 0;
  while (scanf("%d%d", &w, &h) == 2 && w) {
    memset(map, 0, sizeof map);
    gets(line);
    for (int y = 1; y <= h; y++) gets(map[y] + 1);
    printf("Board #%I64d:\n", ++board);
    int a, b, c, d;
    for (int pair = 1; scanf("%d%d%d%d", &a, &b, &c, &d) == 4 && a; pair++) {
      int seg = bfs(a, b, c, d);
      if (seg)
        cout << "Pair " << pair << ": " << seg << " segments." << endl;
      else
        cout << "Pair " << pair << ": impossible." << endl;
    }
    cout << endl;
  }
}
