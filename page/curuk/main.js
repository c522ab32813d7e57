// The page of a Curuk seat.

import { ownPage } from '../shared/own-page.js';
import { showSeat } from './seat-view.js';

showSeat(ownPage());
