import { importHalf } from './halves.js';

await importHalf(0);
