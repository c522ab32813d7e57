// The big screen of one game.

import { ownPage } from '../shared/own-page.js';
import { showScreen } from './screen-view.js';

document.documentElement.classList.add('big-screen');
showScreen(ownPage());
