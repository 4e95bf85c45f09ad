// Makes an exported network the built-in `learner`. Usage: npm run learner -- FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../common/paths.ts';
import { writeOutput } from '../files/output.ts';

/** Fewer than a trained network has, for a smaller package. Play is no weaker. */
const DECIMALS = 3;

const exported = readFileSync(join(process.argv[2], 'network.json'), 'utf8');
const rounded = JSON.parse(exported, (_, value) =>
  typeof value === 'number' ? +value.toFixed(DECIMALS) : value,
);
writeOutput(
  packagePath('src/teams/learner/network.ts'),
  `// Written by \`npm run learner\`.\nexport const NETWORK_JSON: string =\n  '${JSON.stringify(rounded)}';\n`,
);
