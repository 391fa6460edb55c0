// Builds ../static from src/. With --check it only says whether ../static is up to date.
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

const read = (path) => readFileSync(path, "utf8");
const { outputFiles } = buildSync({
  entryPoints: { viewer: "src/main.ts" },
  outdir: "../static",
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "none",
  write: false,
});
const built = Object.fromEntries(outputFiles.map((file) => [basename(file.path), file.text]));
built["LICENSES.txt"] = Object.entries(JSON.parse(read("package.json")).dependencies)
  .map(([name, version]) => {
    return `This page contains ${name} ${version}.\n\n${read(`node_modules/${name}/LICENSE`)}`;
  })
  .join("\n\n");

for (const [name, text] of Object.entries(built)) {
  const path = `../static/${name}`;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (read(path) !== text) {
    console.error(`cosim/viewer/static/${name} does not match its source. Run \`make page\`.`);
    process.exitCode = 1;
  }
}
