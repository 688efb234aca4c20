#pragma once

// The English in which people say what they want done.

#include <array>
#include <string_view>

namespace jevbridge::core::words::prose {

inline constexpr std::string_view courtesies =
    "please|kindly|just|now|also|first|next|finally|afterwards|after that|go ahead and|can you|"
    "could you|would you|i want to|i want you to|i need to|i need you to|i'd like to|"
    "i would like to|i'd like you to|help me|let's|try to|make sure to|be sure to";

/// They say nothing about what is to be done.
inline constexpr std::string_view asides =
    "please|for me|thanks|thank you|below|above|here|now|too|as well|right away|when done|"
    "when finished|when you are done|on this page|on the page|on this site|again";
/// Reasons for a command that add nothing to it, alone or after one of `because`.
inline constexpr std::string_view because = "because|since|as";
inline constexpr std::string_view disowning =
    "i don't need|i do not need|i no longer need|i don't use|i no longer use|i don't have|"
    "i no longer have|i don't want|i'm done with|i am done with|we don't need|we no longer need|"
    "we don't use|we no longer use|we don't have|we're done with|we are done with";
inline constexpr std::string_view anyMore = "any more|anymore|any longer";
/// They follow the subject of a remark that names no second thing.
inline constexpr std::string_view being =
    "is|are|was|were|isn't|aren't|has been|have been|has left|has moved|has expired|has ended|"
    "has finished|has gone|has quit|has retired|has changed|no longer works";

inline constexpr std::string_view articles = "the|a|an|this|that|these|those|another|some";
inline constexpr std::string_view owners = "my|our|your|their|his|her|its";
/// They carry no meaning in a name.
inline constexpr std::string_view idle =
    "the|a|an|your|my|our|this|please|required|optional|of|for|from|to|in|on|at|by|with|and|or";
inline constexpr std::string_view quantifiers = "all|every|each|both|all of|each of|both of";
inline constexpr std::string_view negations = "don't|do not|never";

/// Each begins another part of a clause.
inline constexpr std::string_view cues =
    "to|back to|out of|sorted by|who are in|that are in|who is|who are|tagged|tagged with|"
    "into|onto|in|inside|within|on|at|from|for|of|by|with|without|as|under|using|via|due|due on|"
    "due by|about|regarding|concerning|mentioning|containing|that mention*|that contain*|except|"
    "except for|other than|apart from|but not|that is|that are|which is|which are|whose|is|"
    "that has|that have|assigned to|sent by|sent to|written by|created by|belonging to|set to";
/// They lead up to what a list is filtered by,
inline constexpr std::string_view criteria =
    "of|with|who are in|that are in|who are|that are|which are|that have|tagged|tagged with";
/// to the field for a value,
inline constexpr std::string_view towardsField = "into|in|as|for|from|with|using|on|to|under";
/// to a command's value,
inline constexpr std::string_view towardsValue = "to|as|with|without|into|due|due on";
/// and to the place where something is made.
inline constexpr std::string_view towardsPlace = "in|into|inside|within|under|to|on|of";
inline constexpr std::string_view naming =
    "called|named|titled|entitled|labeled|labelled|with the name|with name|with the title|"
    "with title|under the name";
inline constexpr std::string_view saying =
    "saying|that says|which says|that reads|reading|with the text|with text|with the message|"
    "with the comment|with the words|with the body|to say|telling them";
inline constexpr std::string_view topics =
    "about|regarding|concerning|mentioning|containing|that mention*|that contain*";
inline constexpr std::string_view exceptions =
    "without|except|except for|other than|apart from|but not";

/// A goal with one of these takes judgement.
inline constexpr std::string_view conditions =
    "if|unless|whether|when|whenever|until|otherwise|depending|in case|provided|as long as|either|"
    "or|while|because";
inline constexpr std::string_view tastes =
    "best|worst|nice*|good|great|fun|funny|suitable|appropriate|interesting|similar|reasonable|"
    "relevant|random|something|anything|whatever|whichever|any|sensible|decent|cheap|popular|"
    "polite|friendly|catchy|pretty|beautiful|strong|made-up|few|several|same|double|twice|half|"
    "today|tomorrow|yesterday|tonight|next week|last week|next month|last month|summarise|"
    "summarize|compare|translate|explain|calculate";
/// With these a question begins, also one that lacks its mark.
inline constexpr std::string_view questions =
    "what|what's|which|who|whose|how|why|where|is|are|does|did|has|have|list";

/// Verbs that name a gesture.
inline constexpr std::string_view pressing = "click|click on|press|hit|tap|tap on|push";
inline constexpr std::string_view focusing = "focus|focus on|focus into|focus in";
inline constexpr std::string_view typing = "enter|type|type in|input|key in|paste|put";
inline constexpr std::string_view filling = "fill|fill in|fill out";
inline constexpr std::string_view choosing = "select|choose|pick|check|tick";
inline constexpr std::string_view unchoosing = "uncheck|untick|deselect|unselect";
inline constexpr std::string_view unfolding = "expand|unfold";
inline constexpr std::string_view otherSteps =
    "expect|verify|assert|ensure|make sure|wait|hover|drag|double-click|right-click|reload|"
    "collapse|go back|append";

/// Verbs that name a purpose.
inline constexpr std::string_view opening =
    "open|go to|go into|visit|view|show|show me|see|display|navigate to|navigate through|browse|"
    "browse to|switch to|switch between|take me to|bring up|pull up|look at|read|follow the link";
inline constexpr std::string_view narrowing =
    "show only|show me only|only show|list only|display only|show just|show me just";
inline constexpr std::string_view finding = "find|find me|locate|look up|look for";
inline constexpr std::string_view searching = "search|search for";
inline constexpr std::string_view signingIn = "sign in|log in|login|signin|log on|sign on";
inline constexpr std::string_view changing =
    "change|set|update|edit|modify|switch|adjust|correct|fix|alter|increase|raise|bump|decrease|"
    "lower|reduce|limit|extend";
inline constexpr std::string_view making =
    "create|add|new|make|write|compose|post|file|start|set up|leave|open|raise|log|record|draft|"
    "schedule|register|submit|send|insert";
inline constexpr std::string_view sendingForm = "save|submit|send|confirm|apply|commit";

/// Each list holds the words for one command, and begins with the one that people say most.
inline constexpr auto commands = std::to_array<std::string_view>({
    "delete|remove|trash|bin|erase|discard|destroy|get rid of|throw away|move to trash",
    "pause|suspend",
    "resume|unpause",
    "run|execute|trigger|launch",
    "retry|rerun|re-run",
    "restore|unarchive|undelete|recover",
    "enable|turn on|switch on|activate|reactivate|opt in to|allow",
    "disable|turn off|switch off|deactivate|opt out of|stop",
    "complete|finish|check off|tick off|cross off|done|mark as done|mark done|mark complete",
    "close|resolve",
    "reopen|re-open",
    "star|favorite|favourite",
    "unstar|unfavorite",
    "reply|respond|answer|write back",
    "forward|send|fwd",
    "buy|purchase|book|order|reserve",
    "sign out|log out|logout|log off",
    "sign up|register|create account|join",
    "download|export",
    "upload|attach|import",
    // To copy may be no more than to fill the clipboard.
    "copy|make a copy",
    "duplicate|clone|copy",
    "approve|accept",
    "reject|decline|deny",
    "sort|order",
    "assign|reassign",
    "tag|label",
    "dismiss|close",
});
inline constexpr std::string_view otherVerbs =
    "archive|drop|snooze|rescan|abort|terminate|ban|unassign|cancel|merge|publish|unpublish|pin|"
    "unpin|"
    "lock|unlock|mute|unmute|"
    "block|unblock|follow|unfollow|subscribe|unsubscribe|watch|unwatch|like|unlike|share|invite|"
    "move|mark|flag|comment|rename|filter|pay|refund|ship|transfer|hide|unhide|clear|empty|reset|"
    "restart|revoke|renew|install|uninstall|deploy|vote|upvote|rate|"
    "report|email|message|copy|use|scroll|give|replace|"
    "check out|checkout|place|request|print|refresh";
/// After "and" these begin a clause only if an article follows.
inline constexpr std::string_view verbsOrNouns =
    "email|label|comment|order|message|post|tag|file|book|report|view|record|draft|log|new|type|"
    "name|call|limit|lower|trigger|launch|input|open|start|set|schedule|display|answer|request|"
    "place|rate|done|complete|read|bin|empty";
/// Their button may only open a form for what else the goal says.
inline constexpr std::string_view verbsWithForms =
    "reply|respond|answer|forward|send|comment|assign|reassign|move|invite|share|rename|tag|label|"
    "upload|attach|import|sort|filter|email|message|transfer|sign up|register|book|reserve|"
    "duplicate|clone|rate|add|mark|make|copy|request";

/// Their object is a value,
inline constexpr std::string_view verbsOfSupplying = "upload|attach|import|invite";
/// or may be one,
inline constexpr std::string_view verbsOfWriting =
    "add|comment|reply|post|answer|apply|redeem|filter";
/// or what follows "to" is.
inline constexpr std::string_view verbsOfSending = "forward|send|assign|reassign|move|transfer";
/// After "don't" they say that a box stays empty.
inline constexpr std::string_view verbsOfTicking =
    "make|add|include|check|tick|select|enable|turn on";
/// After one of these, a page may well say that something is lost.
inline constexpr std::string_view verbsOfLosing =
    "clear|empty|reset|revoke|uninstall|cancel|leave|replace|purge|merge|import|restore";

/// They say no more than that a value is set.
inline constexpr std::string_view verbsOfSetting =
    "make|mark|use|enable|disable|turn on|turn off|switch on|switch off|activate|deactivate|"
    "subscribe|unsubscribe|assign|reassign|tag|label|move|filter|add";

/// With these the label of a switch begins.
inline constexpr std::string_view turningOff =
    "disable|turn off|switch off|opt out|don't|do not|no|never";
inline constexpr std::string_view turningOn =
    "enable|turn on|switch on|allow|use|show|send|receive|get|subscribe|activate|make|keep|add|"
    "include|require|initialize|initialise";

/// With these a page's question asks for more than its command, wherever they stand in it,
inline constexpr std::string_view overriding = "anyway|overwrit*|instead|unsaved|already exist*";
inline constexpr std::string_view losing = "delet*|erase*|destroy*|wipe*";
inline constexpr std::string_view charging = "charge|charged|billed|fee";
/// or in the sentence that asks.
inline constexpr std::string_view widening = "also|too|as well|other|others|all|every|everything";
inline constexpr std::string_view ownContents =
    "all its|all of its|all their|all of their|all associated|all related|all data|everything in";
inline constexpr std::string_view askingLeadIn =
    "are|you|sure|certain|that|do|really|want|wish|would|like|to|permanently|please";

/// With these a page's title begins, before the name of its record.
inline constexpr std::string_view viewing = "edit|editing|view|viewing|exploring|browsing";
inline constexpr std::string_view openersOfNew = "new|add|create|compose|plus|write|start";
inline constexpr std::string_view openersOfEdit =
    "edit|change|modify|rename|update|manage|configure|pencil|settings";
inline constexpr std::string_view submitters =
    "save|submit|update|apply|create|add|send|done|ok|confirm|post|go|commit|finish|set|change|"
    "rename|continue|next";
/// While a form has such a button unpressed, its values are not saved.
inline constexpr std::string_view saving = "save|confirm|commit|apply|submit|update|publish|done";
/// With these a draft is one no longer.
inline constexpr std::string_view pastDraft = "send|sent|publish|published|submit|submitted";
/// Such a button may only put a value into the form around it.
inline constexpr std::string_view adding = "add|insert";
/// A control whose label begins so does more than show something.
inline constexpr std::string_view altering =
    "new|add|create|insert|compose|write|make|edit|change|set|apply|format|undo|redo|cut|paste";
/// A label that begins or ends so is for another value than its other words name.
inline constexpr std::string_view qualifiersBefore = "field|file";
inline constexpr std::string_view qualifiersAfter = "type|file";
/// They may stand inside a text to search for that has no quotes.
inline constexpr std::string_view inFreeText = "of|in|on|at|for|to";
inline constexpr std::string_view searchers = "search|find|filter|look up|show results|query";
inline constexpr std::string_view aroundUploads =
    "file|files|upload|attach|attachment|drop|drag|click|here|browse|size|limit|max";
inline constexpr std::string_view baskets = "cart|basket|bag|wishlist|favorites|favourites";
inline constexpr std::string_view outcomes =
    "confirmed|booked|archived|moved|applied|changed|revoked|invited|uploaded|imported|published";
/// With these a page declines, though it names no error.
inline constexpr std::string_view regrets =
    "sorry|unfortunately|sold out|out of stock|has expired|already";
/// They may stand in a label without being in the goal.
inline constexpr std::string_view idleInLabels =
    "changes|button|icon|link|form|selected|item|items|new|make|is|be|it|as|me|i|yes|all|view|"
    "keep|now|mark|toggle|select|set|use|enter|choose|text|leave|write|type|am|i'm|sure|"
    "permanently|forever|go|open|page|current";

/// Where an application keeps what is one's own, and all else.
inline constexpr std::string_view ownPlaces =
    "settings|preferences|profile|account|options|gear|cog|avatar|user menu";
inline constexpr std::string_view hubs =
    "admin|administration|manage|explore|browse|index|all|dashboard|home|overview|advanced|content";
inline constexpr std::string_view menus = "menu|more|actions|options|ellipsis|kebab|dots";

/// They hold nothing for a goal that does not name them.
inline constexpr std::string_view idleMenus = "help|about|english|language|languages";

/// Any record may be called so,
inline constexpr std::string_view anyRecord =
    "item|entry|row|record|thing|one|result|option|card|line|list|page|screen|section|tab|app|site";
/// and these go by a title, of which a person says a few words.
inline constexpr std::string_view titledRecords =
    "ticket|issue|bug|email|mail|message|post|task|todo|to-do|note|article|request|comment|thread|"
    "conversation|event|meeting|reminder|notification|review|question|story|tweet";
/// These go by a name, which may follow the word.
inline constexpr std::string_view namedThings =
    "column|table|tag|label|branch|repository|device|model|channel|category|contact|document|board";
/// Parts of a page that are no control.
inline constexpr std::string_view furniture =
    "dialog|dialog box|popup|window|form|page|screen|table|sidebar|toolbar|tree|file tree|widget|"
    "scroll list|text input|input textbox|spinner|element|folder or file|file or folder|paragraph";

/// Kinds of control, as often what an application keeps.
inline constexpr std::string_view alsoRecords = "label|card|text|image|column|row|editor|box";
/// They may stand before a quoted value.
inline constexpr std::string_view kindsOfValue = "number|text|word|value|phrase|string";

/// Each list holds the words for one unit.
inline constexpr auto units = std::to_array<std::string_view>({
    "ms|millisecond*",
    "s|sec|secs|second|seconds",
    "mins|minute*",
    "h|hr|hrs|hour*",
    "day|days",
    "week*",
    "month*",
    "year*",
    "kb|kib",
    "mb|mib",
    "gb|gib",
    "g|gram*",
    "kg|kilo*",
    "lb|lbs",
    "mm",
    "cm",
    "km",
    "mile|miles",
});

/// Each list holds words for one thing.
inline constexpr auto things = std::to_array<std::string_view>({
    "ticket|issue|bug",
    "email|mail|message|inbox",
    "task|todo",
    "repository|repo",
    "user|member|people|person",
    "settings|preferences|options",
    "cart|basket|bag",
    "picture|photo|image",
    "theme|appearance|mode",
    "document|file",
    "colour|color",
    "price|cost",
    "documentation|docs",
    "done|complete|finished",
    "important|star",
    "biography|bio",
    "folder|directory",
    "organization|organisation|org",
    "license|licence",
    "favorite|favourite",
    "phone|telephone",
    "configuration|config",
    "quantity|qty",
    "information|info",
    "maximum|max",
    "minimum|min",
});

/// The labels that a word of the goal stands for, the likeliest first.
struct Implied {
  std::string_view by;
  std::string_view labels;
};
inline constexpr std::string_view nameLabels = "name|title|summary|subject|label|task|todo";
inline constexpr auto impliedLabels = std::to_array<Implied>({
    {"from", "from|origin|departure|leaving from|start|sender"},
    {"to", "to|destination|arrival|going to|recipient|recipients|end"},
    {"due|due on|due by", "due|due date|deadline"},
    {"on", "date|on|departure date|day"},
    {"at", "time|at|location"},
    {"by", "by|author"},
    {"assign|reassign|assigned to", "assignee|assignees|assigned to|assign to|owner|reassign to"},
    {"tag|label", "tags|labels"},
    {"about|regarding", "subject|title|summary|topic"},
    {"sort|order", "sort|sort by|order by|order"},
    {"invite", "email|username|user"},
    {"move", "move to|status|folder|column|list"},
    {"mark", "status|state"},
    {"link|address", "url"},
    {"url", "link|address"},
    {"deadline", "due|due date"},
    {"due date", "due|deadline"},
});
inline constexpr std::string_view textLabels =
    "comment|message|reply|body|text|content|note|description|editor";
inline constexpr std::string_view contentLabels = "content|contents|text|body|editor";

enum class Measure : unsigned char { number, price, duration, time };
struct Superlative {
  std::string_view words;
  Measure measure;
  bool least;
};
inline constexpr auto superlatives = std::to_array<Superlative>({
    {"cheapest|least expensive|lowest priced|lowest-priced", Measure::price, true},
    {"most expensive|priciest|dearest|highest priced|highest-priced", Measure::price, false},
    {"shortest|fastest|quickest", Measure::duration, true},
    {"longest|slowest", Measure::duration, false},
    {"earliest|oldest", Measure::time, true},
    {"latest|newest|most recent", Measure::time, false},
    {"lowest|smallest|fewest|least", Measure::number, true},
    {"highest|largest|greatest|biggest|most", Measure::number, false},
});
inline constexpr std::string_view measures = "price|cost|fare|duration|time|date|number|value";
inline constexpr std::string_view ordinals =
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth";

}  // namespace jevbridge::core::words::prose
