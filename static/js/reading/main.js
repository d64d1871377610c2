import "./bookmark.js";
import "./live.js";
