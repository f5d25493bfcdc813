// What every page of the site runs.

import { highlightFound } from "./highlight";
import { offerInstalling } from "./installing";
import { startLists } from "./lists";
import { startMenu } from "./menu";
import { followMovedHeadings } from "./moved";
import { startPreviews } from "./previews";
import { startRolling } from "./rolling";
import { startSearch } from "./search";
import { startTables } from "./tables";
import { announceNewVersion, hasOtherVersionsData } from "./version";

startMenu();
startSearch();
startPreviews();
startLists();
startTables();
startRolling();
followMovedHeadings();
offerInstalling();
highlightFound();
addEventListener("load", () => hasOtherVersionsData() && announceNewVersion());
