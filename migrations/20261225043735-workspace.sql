create table "documents" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid not null,
  "topic_id" uuid null,
  "version" int not null,
  "title" text not null,
  "content" text not null,
  "label_ids" uuid[] not null,
  "is_public" boolean not null,
  "in_bin" boolean not null,
  "delete_at" timestamptz(3) null,
  "creator_id" text not null,
  "created_at" timestamptz(3) not null,
  "updated_at" timestamptz(3) not null,
  constraint "documents_pkey" primary key ("guild_id", "id")
);
create index "documents_purge_index" on documents (delete_at) where delete_at is not null;
create index "documents_public_index" on documents (id) where is_public;
create index "documents_guild_id_topic_id_id_index" on "documents" ("guild_id", "topic_id", "id");
create index "documents_guild_id_project_id_id_index" on "documents" ("guild_id", "project_id", "id");

create table "search_entries" (
  "guild_id" text not null,
  "id" uuid not null,
  "part" int not null,
  "type" text not null,
  "task_id" uuid null,
  "title_terms" tsvector not null,
  "terms" tsvector not null,
  constraint "search_entries_pkey" primary key ("guild_id", "id", "part")
);
create index "search_entries_terms_index" on search_entries using gin (terms) with (gin_pending_list_limit = 128);

create table "topics" (
  "guild_id" text not null,
  "id" uuid not null,
  "project_id" uuid not null,
  "name" text not null,
  "in_bin" boolean not null,
  "delete_at" timestamptz(3) null,
  constraint "topics_pkey" primary key ("guild_id", "id")
);
create index "topics_purge_index" on topics (delete_at) where delete_at is not null;
create index "topics_guild_id_project_id_id_index" on "topics" ("guild_id", "project_id", "id");

alter table "documents" add constraint "documents_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "documents" add constraint "documents_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;
alter table "documents" add constraint "documents_topic_id_foreign" foreign key ("guild_id", "topic_id") references "topics" ("guild_id", "id") on delete cascade deferrable initially deferred;

alter table "search_entries" add constraint "search_entries_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;

alter table "topics" add constraint "topics_guild_id_foreign" foreign key ("guild_id") references "guilds" ("id") on delete cascade deferrable initially deferred;
alter table "topics" add constraint "topics_project_id_foreign" foreign key ("guild_id", "project_id") references "projects" ("guild_id", "id") on delete cascade deferrable initially deferred;

create index "changes_project_index" on changes (guild_id, project_id) where task_id is null;
create index "changes_record_index" on changes (guild_id, entity_id) where task_id is null;

alter table "guilds" add column "deleted_at" timestamptz(3) null;
create index "guilds_purge_index" on guilds (deleted_at) where deleted_at is not null;

alter table "tasks" add column "repeats_at" timestamptz(3) null, add column "repeats_from" text null, add column "attachment_count" int not null default 0;
create index "tasks_cleanup_index" on tasks (guild_id, completed_at) where completed_at is not null and repeats_at is null;
create index "tasks_repeat_index" on tasks (repeats_at) where repeats_at is not null and status = 'DONE' and not in_bin;
create index "tasks_purge_index" on tasks (delete_at) where delete_at is not null;

-- Search. PostgreSQL's own parser and lower() follow the database's locale, so words are found and folded here,
-- by code point. The results are tsvectors all the same, under a GIN index.

-- A word without accents, in lower case, with letters such as ø and ß spelt as people type them.
create function search_fold(word text) returns text language plpgsql immutable strict as $$
declare
  -- Unicode's simple case mappings, for the letters that decomposing leaves.
  capitals constant text :=
    'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩςЂЄЅІЈЉЊЋЏАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮ'
    'ЯÆÐØÞðøĐđĦħıŁłŊŒŦŧƁƂƄƆƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƢƤƦƧƩƬƮƱƲƳƵƷƸƼǤǶǷȜȠȢȤȺȻȽȾɁ'
    'ɃɄɅɆɈɊɌɎͰͲͶͿϏϘϚϜϞϠϢϤϦϨϪϬϮϷϺϽϾϿѠѢѤѦѨѪѬѮѰѲѴѸѺѼѾҀҊҌҎҐҒҔҖҘҚҜҞҠҢҤҦҨҪҬ'
    'ҮҰҲҴҶҸҺҼҾӀӃӅӇӉӋӍӔӘӠӨӶӺӼӾԀԂԄԆԈԊԌԎԐԒԔԖԘԚԜԞԠԢԤԦԨԪԬԮԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀ'
    'ՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖႠႡႢႣႤႥႦႧႨႩႪႫႬႭႮႯႰႱႲႳႴႵႶႷႸႹႺႻႼႽႾႿჀჁჂჃჄჅჇჍᎠᎡ'
    'ᎢᎣᎤᎥᎦᎧᎨᎩᎪᎫᎬᎭᎮᎯᎰᎱᎲᎳᎴᎵᎶᎷᎸᎹᎺᎻᎼᎽᎾᎿᏀᏁᏂᏃᏄᏅᏆᏇᏈᏉᏊᏋᏌᏍᏎᏏᏐᏑᏒᏓᏔᏕᏖᏗᏘᏙᏚᏛᏜᏝᏞᏟᏠᏡ'
    'ᏢᏣᏤᏥᏦᏧᏨᏩᏪᏫᏬᏭᏮᏯᏰᏱᏲᏳᏴᏵᲀᲁᲂᲃᲄᲅᲆᲇᲈᲉᲐᲑᲒᲓᲔᲕᲖᲗᲘᲙᲚᲛᲜᲝᲞᲟᲠᲡᲢᲣᲤᲥᲦᲧᲨᲩᲪᲫᲬᲭᲮᲯᲰᲱ'
    'ᲲᲳᲴᲵᲶᲷᲸᲹᲺᲽᲾᲿẞỺỼỾℲↃⰀⰁⰂⰃⰄⰅⰆⰇⰈⰉⰊⰋⰌⰍⰎⰏⰐⰑⰒⰓⰔⰕⰖⰗⰘⰙⰚⰛⰜⰝⰞⰟⰠⰡⰢⰣⰤⰥⰦⰧⰨⰩⰪⰫⰬⰭ'
    'ⰮⰯⱠⱢⱣⱤⱧⱩⱫⱭⱮⱯⱰⱲⱵⱾⱿⲀⲂⲄⲆⲈⲊⲌⲎⲐⲒⲔⲖⲘⲚⲜⲞⲠⲢⲤⲦⲨⲪⲬⲮⲰⲲⲴⲶⲸⲺⲼⲾⳀⳂⳄⳆⳈⳊⳌⳎⳐⳒⳔⳖⳘⳚⳜ'
    'ⳞⳠⳢⳫⳭⳲꙀꙂꙄꙆꙈꙊꙌꙎꙐꙒꙔꙖꙘꙚꙜꙞꙠꙢꙤꙦꙨꙪꙬꚀꚂꚄꚆꚈꚊꚌꚎꚐꚒꚔꚖꚘꚚꜢꜤꜦꜨꜪꜬꜮꜲꜴꜶꜸꜺꜼꜾꝀꝂꝄꝆꝈꝊꝌ'
    'ꝎꝐꝒꝔꝖꝘꝚꝜꝞꝠꝢꝤꝦꝨꝪꝬꝮꝹꝻꝽꝾꞀꞂꞄꞆꞋꞍꞐꞒꞖꞘꞚꞜꞞꞠꞢꞤꞦꞨꞪꞫꞬꞭꞮꞰꞱꞲꞳꞴꞶꞸꞺꞼꞾꟀꟂꟄꟅꟆꟇꟉꟋꟌ꟎'
    'Ꟑ꟒꟔ꟖꟘꟚꟜꟵ𐐀𐐁𐐂𐐃𐐄𐐅𐐆𐐇𐐈𐐉𐐊𐐋𐐌𐐍𐐎𐐏𐐐𐐑𐐒𐐓𐐔𐐕𐐖𐐗𐐘𐐙𐐚𐐛𐐜𐐝𐐞𐐟𐐠𐐡𐐢𐐣𐐤𐐥𐐦𐐧𐒰𐒱𐒲𐒳𐒴𐒵𐒶𐒷𐒸𐒹𐒺𐒻𐒼𐒽𐒾𐒿'
    '𐓀𐓁𐓂𐓃𐓄𐓅𐓆𐓇𐓈𐓉𐓊𐓋𐓌𐓍𐓎𐓏𐓐𐓑𐓒𐓓𐕰𐕱𐕲𐕳𐕴𐕵𐕶𐕷𐕸𐕹𐕺𐕼𐕽𐕾𐕿𐖀𐖁𐖂𐖃𐖄𐖅𐖆𐖇𐖈𐖉𐖊𐖌𐖍𐖎𐖏𐖐𐖑𐖒𐖔𐖕𐲀𐲁𐲂𐲃𐲄𐲅𐲆𐲇𐲈'
    '𐲉𐲊𐲋𐲌𐲍𐲎𐲏𐲐𐲑𐲒𐲓𐲔𐲕𐲖𐲗𐲘𐲙𐲚𐲛𐲜𐲝𐲞𐲟𐲠𐲡𐲢𐲣𐲤𐲥𐲦𐲧𐲨𐲩𐲪𐲫𐲬𐲭𐲮𐲯𐲰𐲱𐲲𐵐𐵑𐵒𐵓𐵔𐵕𐵖𐵗𐵘𐵙𐵚𐵛𐵜𐵝𐵞𐵟𐵠𐵡𐵢𐵣𐵤𐵥'
    '𑢠𑢡𑢢𑢣𑢤𑢥𑢦𑢧𑢨𑢩𑢪𑢫𑢬𑢭𑢮𑢯𑢰𑢱𑢲𑢳𑢴𑢵𑢶𑢷𑢸𑢹𑢺𑢻𑢼𑢽𑢾𑢿𖹀𖹁𖹂𖹃𖹄𖹅𖹆𖹇𖹈𖹉𖹊𖹋𖹌𖹍𖹎𖹏𖹐𖹑𖹒𖹓𖹔𖹕𖹖𖹗𖹘𖹙𖹚𖹛𖹜𖹝𖹞𖹟'
    '𖺠𖺡𖺢𖺣𖺤𖺥𖺦𖺧𖺨𖺩𖺪𖺫𖺬𖺭𖺮𖺯𖺰𖺱𖺲𖺳𖺴𖺵𖺶𖺷𖺸𞤀𞤁𞤂𞤃𞤄𞤅𞤆𞤇𞤈𞤉𞤊𞤋𞤌𞤍𞤎𞤏𞤐𞤑𞤒𞤓𞤔𞤕𞤖𞤗𞤘𞤙𞤚𞤛𞤜𞤝𞤞𞤟𞤠𞤡'
    'ىیکةٱ';
  smalls constant text :=
    'αβγδεζηθικλμνξοπρστυφχψωσђєѕіјљњћџабвгдежзиклмнопрстуфхцчшщъыьэю'
    'яædoþdoddhhillŋœttɓƃƅɔƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵƣƥʀƨʃƭʈʊʋƴƶʒƹƽǥƕƿȝƞȣȥⱥȼƚⱦɂ'
    'ƀʉʌɇɉɋɍɏͱͳͷϳϗϙϛϝϟϡϣϥϧϩϫϭϯϸϻͻͼͽѡѣѥѧѩѫѭѯѱѳѵѹѻѽѿҁҋҍҏґғҕҗҙқҝҟҡңҥҧҩҫҭ'
    'үұҳҵҷҹһҽҿӏӄӆӈӊӌӎӕәӡөӷӻӽӿԁԃԅԇԉԋԍԏԑԓԕԗԙԛԝԟԡԣԥԧԩԫԭԯաբգդեզէըթժիլխծկհ'
    'ձղճմյնշոչպջռսվտրցւփքօֆⴀⴁⴂⴃⴄⴅⴆⴇⴈⴉⴊⴋⴌⴍⴎⴏⴐⴑⴒⴓⴔⴕⴖⴗⴘⴙⴚⴛⴜⴝⴞⴟⴠⴡⴢⴣⴤⴥⴧⴭꭰꭱ'
    'ꭲꭳꭴꭵꭶꭷꭸꭹꭺꭻꭼꭽꭾꭿꮀꮁꮂꮃꮄꮅꮆꮇꮈꮉꮊꮋꮌꮍꮎꮏꮐꮑꮒꮓꮔꮕꮖꮗꮘꮙꮚꮛꮜꮝꮞꮟꮠꮡꮢꮣꮤꮥꮦꮧꮨꮩꮪꮫꮬꮭꮮꮯꮰꮱ'
    'ꮲꮳꮴꮵꮶꮷꮸꮹꮺꮻꮼꮽꮾꮿᏸᏹᏺᏻᏼᏽвдосттъѣꙋᲊაბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰჱ'
    'ჲჳჴჵჶჷჸჹჺჽჾჿßỻỽỿⅎↄⰰⰱⰲⰳⰴⰵⰶⰷⰸⰹⰺⰻⰼⰽⰾⰿⱀⱁⱂⱃⱄⱅⱆⱇⱈⱉⱊⱋⱌⱍⱎⱏⱐⱑⱒⱓⱔⱕⱖⱗⱘⱙⱚⱛⱜⱝ'
    'ⱞⱟⱡɫᵽɽⱨⱪⱬɑɱɐɒⱳⱶȿɀⲁⲃⲅⲇⲉⲋⲍⲏⲑⲓⲕⲗⲙⲛⲝⲟⲡⲣⲥⲧⲩⲫⲭⲯⲱⲳⲵⲷⲹⲻⲽⲿⳁⳃⳅⳇⳉⳋⳍⳏⳑⳓⳕⳗⳙⳛⳝ'
    'ⳟⳡⳣⳬⳮⳳꙁꙃꙅꙇꙉꙋꙍꙏꙑꙓꙕꙗꙙꙛꙝꙟꙡꙣꙥꙧꙩꙫꙭꚁꚃꚅꚇꚉꚋꚍꚏꚑꚓꚕꚗꚙꚛꜣꜥꜧꜩꜫꜭꜯꜳꜵꜷꜹꜻꜽꜿꝁꝃꝅꝇꝉꝋꝍ'
    'ꝏꝑꝓꝕꝗꝙꝛꝝꝟꝡꝣꝥꝧꝩꝫꝭꝯꝺꝼᵹꝿꞁꞃꞅꞇꞌɥꞑꞓꞗꞙꞛꞝꞟꞡꞣꞥꞧꞩɦɜɡɬɪʞʇʝꭓꞵꞷꞹꞻꞽꞿꟁꟃꞔʂᶎꟈꟊɤꟍ꟏'
    'ꟑꟓꟕꟗꟙꟛƛꟶ𐐨𐐩𐐪𐐫𐐬𐐭𐐮𐐯𐐰𐐱𐐲𐐳𐐴𐐵𐐶𐐷𐐸𐐹𐐺𐐻𐐼𐐽𐐾𐐿𐑀𐑁𐑂𐑃𐑄𐑅𐑆𐑇𐑈𐑉𐑊𐑋𐑌𐑍𐑎𐑏𐓘𐓙𐓚𐓛𐓜𐓝𐓞𐓟𐓠𐓡𐓢𐓣𐓤𐓥𐓦𐓧'
    '𐓨𐓩𐓪𐓫𐓬𐓭𐓮𐓯𐓰𐓱𐓲𐓳𐓴𐓵𐓶𐓷𐓸𐓹𐓺𐓻𐖗𐖘𐖙𐖚𐖛𐖜𐖝𐖞𐖟𐖠𐖡𐖣𐖤𐖥𐖦𐖧𐖨𐖩𐖪𐖫𐖬𐖭𐖮𐖯𐖰𐖱𐖳𐖴𐖵𐖶𐖷𐖸𐖹𐖻𐖼𐳀𐳁𐳂𐳃𐳄𐳅𐳆𐳇𐳈'
    '𐳉𐳊𐳋𐳌𐳍𐳎𐳏𐳐𐳑𐳒𐳓𐳔𐳕𐳖𐳗𐳘𐳙𐳚𐳛𐳜𐳝𐳞𐳟𐳠𐳡𐳢𐳣𐳤𐳥𐳦𐳧𐳨𐳩𐳪𐳫𐳬𐳭𐳮𐳯𐳰𐳱𐳲𐵰𐵱𐵲𐵳𐵴𐵵𐵶𐵷𐵸𐵹𐵺𐵻𐵼𐵽𐵾𐵿𐶀𐶁𐶂𐶃𐶄𐶅'
    '𑣀𑣁𑣂𑣃𑣄𑣅𑣆𑣇𑣈𑣉𑣊𑣋𑣌𑣍𑣎𑣏𑣐𑣑𑣒𑣓𑣔𑣕𑣖𑣗𑣘𑣙𑣚𑣛𑣜𑣝𑣞𑣟𖹠𖹡𖹢𖹣𖹤𖹥𖹦𖹧𖹨𖹩𖹪𖹫𖹬𖹭𖹮𖹯𖹰𖹱𖹲𖹳𖹴𖹵𖹶𖹷𖹸𖹹𖹺𖹻𖹼𖹽𖹾𖹿'
    '𖺻𖺼𖺽𖺾𖺿𖻀𖻁𖻂𖻃𖻄𖻅𖻆𖻇𖻈𖻉𖻊𖻋𖻌𖻍𖻎𖻏𖻐𖻑𖻒𖻓𞤢𞤣𞤤𞤥𞤦𞤧𞤨𞤩𞤪𞤫𞤬𞤭𞤮𞤯𞤰𞤱𞤲𞤳𞤴𞤵𞤶𞤷𞤸𞤹𞤺𞤻𞤼𞤽𞤾𞤿𞥀𞥁𞥂𞥃'
    'ييكها';
begin
  if word ~ ('[' || capitals || ']') then word := translate(word, capitals, smalls); end if;
  return replace(replace(replace(replace(word, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th');
end $$;

-- Each term begins with a tag of its guild, so that a search reads only that guild's part of the index.
create function search_tag(guild text) returns text language sql immutable strict
  return left(encode(sha256(guild::bytea), 'base64'), 4);

-- The different words of a text. Scripts without spaces give a short run from each character on, so that any part of
-- a sentence can be found. A query needs no "tails", the shorter runs at the end.
create function search_terms(tag text, input text, tails boolean) returns text[] language plpgsql immutable strict as $$
declare
  ascii_signs constant text := '\u0001-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u007f';
  signs constant text := '\u0080-\u00bf\u00d7\u00f7\u02b9-\u02ff\u0589\u05be\u05f3\u05f4\u060c\u061b\u061f'
    '\u066a-\u066d\u06d4\u0964\u0965\u0e2f\u0e5a\u0e5b\u0f0b-\u0f12\u104a\u104b\u1361-\u1368\u17d4-\u17d6'
    '\u2000-\u25ff\u27c0-\u2bff\u2e00-\u2e7f\u3000-\u3004\u3008-\u3020\u30fb\ufff0-\uffff';
  -- Accents, Hebrew and Arabic vowel signs, and what is invisible. Indic and Thai vowel signs are letters here.
  ignored constant text := '\u00ad\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670'
    '\u06d6-\u06ed\u1ab0-\u1aff\u1dc0-\u1dff\u200c-\u200f\u2060\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f\ufeff';
  -- Chinese, Japanese, Korean and emoji, in runs of two.
  ideographs constant text := '\u2600-\u27bf\u3005-\u3007\u3040-\u30fa\u30fc-\u9fff\uac00-\ud7af'
    '\U0001f000-\U0001faff\U00020000-\U0003ffff';
  -- Thai, Lao, Burmese and Khmer, in runs of four.
  unspaced constant text := '\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff';
  plain text;
begin
  if octet_length(input) = length(input) then
    return array(
      select tag || left(word, 64)
      from regexp_split_to_table(lower(input collate "C"), '[' || ascii_signs || ']+') word where word <> '');
  end if;

  -- In slices, because normalising a long run of combining marks takes quadratic time. No slice splits a syllable.
  select string_agg(
      normalize(regexp_replace(normalize(slice[1], nfkd), '[' || ignored || ']+', '', 'g'), nfc), '' order by n)
    into plain
    from regexp_matches(input, '.{1,200}[\u1160-\u11ff\u3099\u309a\uff9e\uff9f]{0,2}', 'g') with ordinality s(slice, n);
  plain := regexp_replace(lower(plain collate "C"), '[' || ideographs || ']+|[' || unspaced || ']+', ' \& ', 'g');

  return array(
    with pieces as (
      select piece,
        case when piece ~ ('^[' || ideographs || ']') then 2 when piece ~ ('^[' || unspaced || ']') then 4 end as width
      from (select distinct regexp_split_to_table(plain collate "C", '[' || ascii_signs || signs || ']+')) p(piece)
      where piece <> ''
    )
    select tag || left(search_fold(left(piece, 64)), 64) from pieces where width is null
    union
    select tag || run from pieces,
      lateral (select n, string_agg(letter, '') over (order by n rows between current row and 3 following) as ahead
               from string_to_table(piece, null) with ordinality l(letter, n)) letters,
      left(ahead, width) run
    where width is not null and (tails or n = 1 or length(run) = width));
end $$;

create function search_add(guild text, id uuid, type text, task uuid, title text, body text) returns void
language plpgsql as $$
declare
  tag constant text := search_tag(guild);
  heading constant tsvector := array_to_tsvector(search_terms(tag, title, true));
  words constant text[] := coalesce(search_terms(tag, body, true), '{}');
begin
  -- A tsvector holds a megabyte. Past that, the text is indexed in overlapping passages.
  if octet_length(array_to_string(words, '')) < 900000 then
    insert into search_entries (guild_id, id, part, type, task_id, title_terms, terms)
    values (guild, id, 0, type, task, heading, heading || array_to_tsvector(words));
  else
    insert into search_entries (guild_id, id, part, type, task_id, title_terms, terms)
    select guild, id, n, type, task, heading,
      heading || array_to_tsvector(search_terms(tag, substr(body, n * 20000 + 1, 20500), true))
    from generate_series(0, length(body) / 20000) n;
  end if;
end $$;

create function search_follow() returns trigger language plpgsql as $$
begin
  if tg_op <> 'INSERT' then delete from search_entries where guild_id = old.guild_id and id = old.id; end if;
  if tg_op = 'DELETE' then return null; end if;
  case tg_table_name
    when 'tasks' then perform search_add(new.guild_id, new.id, 'TASK', new.id, new.text, new.description);
    when 'comments' then perform search_add(new.guild_id, new.id, 'COMMENT', new.task_id, '', new.text);
    when 'documents' then perform search_add(new.guild_id, new.id, 'DOCUMENT', null, new.title, new.content);
  end case;
  return null;
end $$;

create trigger search_follow after insert or delete or update of text, description on tasks
  for each row execute function search_follow();
create trigger search_follow after insert or delete or update of text on comments
  for each row execute function search_follow();
create trigger search_follow after insert or delete or update of title, content on documents
  for each row execute function search_follow();

select search_add(guild_id, id, 'TASK', id, text, description) from tasks;
select search_add(guild_id, id, 'COMMENT', task_id, '', text) from comments;

-- A query's 32 longest terms, quoted for a tsquery. No term holds a quote or a backslash.
create function search_query(guild text, input text) returns setof text language plpgsql immutable strict rows 2 as $$
begin
  return query
    select '''' || term || '''' from unnest(search_terms(search_tag(guild), input, false)) term
    group by term order by length(term) desc, term limit 32;
end $$;

-- The guild's entries that hold all ('&') or any ('|') of a query's words. The planner cannot judge prefixes, and
-- may have no statistics, so it is left no other way than the GIN index.
create function search_hits(guild text, input text, operator text) returns setof search_entries
language plpgsql stable strict rows 10 set enable_seqscan = off as $$
declare
  wanted constant tsquery := (select string_agg(term || ':*', operator) from search_query(guild, input) term);
begin
  if wanted is null then return; end if;
  return query select * from search_entries where terms @@ wanted and guild_id is not distinct from guild;
end $$;
