// `node judge.mjs GAME < cases.json`: what the page's rules make of cases from scripts/rule_cases.py.

import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL(`src/games/${process.argv[2]}/rules.ts`, import.meta.url));
const bundle = await build({ entryPoints: [source], bundle: true, format: "esm", write: false });
const { rules } = await import(
  `data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`
);

const judge = ({ layout, board, moves }) => ({
  outcome: rules.outcome(board),
  progress: rules.progress(layout, board),
  boards: moves.map((move) => (rules.refusal(board, move) ? null : rules.play(board, move))),
});

console.log(JSON.stringify((await json(process.stdin)).map(judge)));
