// Work for perf to record: parsing, sorting, regular expressions, compression and garbage.
const { createHash } = require("crypto");
const { deflateSync } = require("zlib");

const grow = (depth) =>
  depth ? { name: `node ${Math.random()}`, children: [0, 1, 2].map(() => grow(depth - 1)) } : null;
const list = (tree) => (tree ? [tree.name, ...tree.children.flatMap(list)] : []);

for (const end = Date.now() + 1000 * process.argv[2]; Date.now() < end; ) {
  const text = JSON.stringify(grow(7));
  const names = list(JSON.parse(text)).sort((a, b) => a.localeCompare(b));
  createHash("sha256").update(deflateSync(names.join().replace(/\d{3}/g, (n) => n % 7))).digest();
  new Function("x", `return x + ${text.length}`)(1);
}
