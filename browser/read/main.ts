// What every page of the site runs.

import { highlightFound } from "./highlight";
import { offerInstalling } from "./installing";
import { startLists } from "./lists";
import { followMovedHeadings } from "./moved";
import { startPreviews } from "./previews";
import { startRolling } from "./rolling";
import { startSearch } from "./search";
import { startTables } from "./tables";

startSearch();
startPreviews();
startLists();
startTables();
startRolling();
followMovedHeadings();
offerInstalling();
highlightFound();
