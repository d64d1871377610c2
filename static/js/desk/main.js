// Everything here only improves on forms and links that work without it.
import "./commands.js";
import "./completion.js";
import "./keyboard.js";
import "./odds.js";
import "./tray.js";
