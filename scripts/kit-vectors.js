// Writes the test vectors that the two kits share: node --import tsx scripts/kit-vectors.js
import { writeFileSync } from 'node:fs';
import { VECTORS_FILE, vectorsText } from '../test/unit/kit/vectors.js';

writeFileSync(VECTORS_FILE, vectorsText());
