// The standings' words, which no other page loads.

import { language } from '../shared/language.js';
import { translator } from '../shared/words.js';
import en from '../words/standings/en.js';
import fr from '../words/standings/fr.js';
import id from '../words/standings/id.js';

export const t = translator({ en, fr, id }[language]);
