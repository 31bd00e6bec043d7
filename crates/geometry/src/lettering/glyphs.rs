//! The built-in face, as the skeletons of its letters and accents.
//!
//! The paths are SVG path data, without arcs. The baseline is at y = 100, capitals reach up to 0,
//! and small letters to 28.

/// Each basic character, with its skeleton and the skeleton of its slits. A slit opens a counter
/// (the inside of a letter such as O), as in a stencil.
#[rustfmt::skip]
pub(super) const LETTERS: [(char, &str, &str); 80] = [
    ('A', "M0 100L37 0H47L84 100M10 74H74", "M42 56V92"),
    ('B', "M0 0V100H40Q68 100 68 74T40 48H0M0 0H36Q62 0 62 24T36 48", "M17 -20V24M17 74V120"),
    ('C', "M74 16Q62 0 42 0Q0 0 0 50T42 100Q62 100 74 84", ""),
    ('D', "M0 0V100H30Q76 100 76 50T30 0H0", "M17 -20V26"),
    ('E', "M56 0H0V100H56M0 50H48", ""),
    ('F', "M56 0H0V100M0 52H46", ""),
    ('G', "M72 14Q60 0 42 0Q0 0 0 50T42 100Q80 100 80 56H50", ""),
    ('H', "M0 0V100M68 0V100M0 50H68", ""),
    ('I', "M0 0V100", ""),
    ('J', "M48 0V70Q48 100 22 100Q6 100 0 84", ""),
    ('K', "M0 0V100M64 0L0 62M22 42L66 100", ""),
    ('L', "M0 0V100H54", ""),
    ('M', "M0 100V0H4L50 70L96 0H100V100", ""),
    ('N', "M0 100V0L72 100V0", ""),
    ('O', "M44 0Q0 0 0 50T44 100Q88 100 88 50T44 0", "M30 66L-6 104"),
    ('P', "M0 100V0H36Q66 0 66 30T36 60H0", "M17 32V80"),
    ('Q', "M44 0Q0 0 0 50T44 100Q88 100 88 50T44 0M58 72L90 106", "M30 66L-6 104"),
    ('R', "M0 100V0H36Q64 0 64 28T36 56H0M40 56L68 100", "M17 30V78"),
    ('S', "M62 12Q50 0 33 0Q2 0 2 25Q2 44 33 50T66 75Q66 100 33 100Q12 100 0 86", ""),
    ('T', "M0 0H72M36 0V100", ""),
    ('U', "M0 0V62Q0 100 35 100T70 62V0", ""),
    ('V', "M0 0L40 100L80 0", ""),
    ('W', "M0 0L30 100L62 14L94 100L124 0", ""),
    ('X', "M0 0L70 100M70 0L0 100", ""),
    ('Y', "M0 0L36 54L72 0M36 54V100", ""),
    ('Z', "M2 0H66L0 100H68", ""),
    ('a', "M32 28Q0 28 0 64T32 100Q64 100 64 64T32 28M66 28V100", "M49 70V108"),
    ('b', "M0 0V100M34 28Q2 28 2 64T34 100Q66 100 66 64T34 28", "M17 70V120"),
    ('c', "M58 38Q48 28 32 28Q0 28 0 64T32 100Q48 100 58 90", ""),
    ('d', "M32 28Q0 28 0 64T32 100Q64 100 64 64T32 28M66 0V100", "M49 70V108"),
    ('e', "M0 63H66Q66 26 33 26Q0 26 0 64Q0 101 34 101Q48 101 57 98", "M18 52V74"),
    ('f', "M44 1Q14 -6 14 30V100M0 40H40", ""),
    ('g', "M32 28Q0 28 0 64T32 100Q64 100 64 64T32 28M66 28V106Q66 138 34 138Q18 138 8 134", "M49 70V110"),
    ('h', "M0 0V100M0 56Q8 28 32 28Q60 28 60 58V100", ""),
    ('ı', "M0 30V100", ""),
    ('ȷ', "M22 30V110Q22 136 0 135", ""),
    ('k', "M0 0V100M54 30L0 74M20 58L58 100", ""),
    ('l', "M0 0V80Q0 100 18 100", ""),
    ('m', "M0 28V100M0 52Q6 28 26 28Q48 28 48 54V100M48 54Q52 28 73 28Q96 28 96 54V100", ""),
    ('n', "M0 28V100M0 56Q8 28 32 28Q60 28 60 58V100", ""),
    ('o', "M34 28Q0 28 0 64T34 100Q68 100 68 64T34 28", "M26 74L-6 106"),
    ('p', "M0 28V134M34 28Q2 28 2 64T34 100Q66 100 66 64T34 28", "M17 70V118"),
    ('q', "M32 28Q0 28 0 64T32 100Q64 100 64 64T32 28M66 28V134", "M49 70V118"),
    ('r', "M0 28V100M0 62Q8 28 42 29", ""),
    ('s', "M52 31Q40 26 28 26Q2 26 2 44Q2 60 28 63T56 83Q56 101 28 101Q12 101 0 96", ""),
    ('t', "M14 6V76Q14 104 42 99M0 32H40", ""),
    ('u', "M60 28V100M60 72Q52 100 28 100Q0 100 0 70V28", ""),
    ('v', "M0 28L33 100L66 28", ""),
    ('w', "M0 28L26 100L54 38L82 100L108 28", ""),
    ('x', "M0 28L60 100M60 28L0 100", ""),
    ('y', "M0 28L34 98M68 28L28 116Q20 136 4 133", ""),
    ('z', "M2 28H56L0 100H58", ""),
    ('0', "M34 0Q0 0 0 50T34 100Q68 100 68 50T34 0", "M26 72L-6 104"),
    ('1', "M0 20L30 0V100", ""),
    ('2', "M2 18Q10 0 31 0Q60 0 60 28Q60 44 40 62L0 100H64", ""),
    ('3', "M2 12Q12 0 30 0Q58 0 58 24T26 48Q62 48 62 74T30 100Q10 100 0 86", ""),
    ('4', "M30 0L0 72H76M56 40V100", ""),
    ('5', "M56 0H10L6 46Q18 38 32 38Q62 38 62 69T30 100Q10 100 0 88", ""),
    ('6', "M52 1Q0 -6 0 60Q0 100 33 100Q66 100 66 70T33 40Q8 40 0 62", "M18 34V66"),
    ('7', "M0 0H64L22 100", ""),
    ('8', "M33 0Q3 0 3 24T33 48Q63 48 63 24T33 0M33 48Q0 48 0 74T33 100Q66 100 66 74T33 48", "M38 22L70 -8M28 78L-6 108"),
    ('9', "M14 99Q66 106 66 40Q66 0 33 0Q0 0 0 30T33 60Q58 60 66 38", "M48 66V34"),
    ('-', "M0 60H34", ""),
    ('\'', "M4 0L0 26", ""),
    ('ß', "M0 100V28Q0 0 29 0Q56 0 56 22Q56 40 36 46Q68 52 68 76Q68 100 36 100", ""),
    ('Æ', "M0 100L50 0H120M68 0V100H122M68 50H114M13 74H68", "M51 56V92"),
    ('Œ', "M120 0H44Q0 0 0 50T44 100H120M66 0V100M66 50H112", "M30 66L-6 104"),
    ('Ø', "M44 0Q0 0 0 50T44 100Q88 100 88 50T44 0M86 -4L2 104", "M28 36L-4 4M60 64L92 96"),
    ('Ł', "M14 0V100H68M-6 64L42 36", ""),
    ('Đ', "M0 0V100H30Q76 100 76 50T30 0H0M-16 50H28", "M17 -20V26"),
    ('Þ', "M0 0V100M0 22H36Q66 22 66 50T36 78H0", "M17 50V96"),
    ('Ħ', "M0 0V100M68 0V100M0 60H68M-16 20H84", "M34 2V38"),
    ('æ', "M8 30Q58 16 58 60M58 63H24Q0 63 0 82Q0 101 26 101Q50 101 58 74M58 63H124Q124 26 91 26Q58 26 58 64Q58 101 92 101Q106 101 115 98", "M22 84L-6 112M76 52V74"),
    ('œ', "M34 28Q0 28 0 64T34 100Q68 100 68 64T34 28M68 63H134Q134 26 101 26Q68 26 68 64Q68 101 102 101Q116 101 125 98", "M26 74L-6 106M86 52V74"),
    ('ø', "M38 28Q0 28 0 64T38 100Q76 100 76 64T38 28M76 20L0 108", "M24 52L-6 24M52 76L82 104"),
    ('ł', "M20 0V80Q20 100 38 100M-2 60L42 36", ""),
    ('đ', "M32 28Q0 28 0 64T32 100Q64 100 64 64T32 28M66 -14V100M44 -5H86", "M49 70V108"),
    ('ð', "M34 38Q0 38 0 69T34 100Q68 100 68 62Q68 14 22 -8M34 38Q60 38 68 62M30 7L66 -12", "M26 78L-6 108"),
    ('þ', "M0 0V134M34 28Q2 28 2 64T34 100Q66 100 66 64T34 28", "M17 70V118"),
    ('ħ', "M0 -14V100M0 56Q8 28 32 28Q60 28 60 58V100M-18 -4H24", ""),
];

/// The characters that are drawn as another character of [`LETTERS`].
pub(super) const ALIASES: [(char, char); 4] = [('i', 'ı'), ('j', 'ȷ'), ('Ð', 'Đ'), ('’', '\'')];

/// The point of a letter that an accent's origin is put at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    /// Some way above the middle of the letter's top.
    Above,
    TopRight,
    /// The middle of the letter's bottom.
    Below,
    BottomRight,
}

/// An accent.
pub(super) struct Mark {
    /// The accent as a combining character.
    pub combining: char,
    pub anchor: Anchor,
    pub skeleton: &'static str,
    /// Pairs of characters: a letter with this accent, and the same letter without it.
    pub letters: &'static str,
}

/// The apostrophe that Czech and Slovak write in place of a caron on a tall letter.
pub(super) const TALL_CARON: Mark =
    Mark { combining: '\u{30c}', anchor: Anchor::TopRight, skeleton: "M34 -6L30 12", letters: "" };

pub(super) const MARKS: [Mark; 17] = [
    Mark {
        combining: '\u{300}',
        anchor: Anchor::Above,
        skeleton: "M6 0L-12 -18",
        letters: "ÀAÈEÌIÒOÙUàaèeìiòoùuǛÜǜüǸNǹnḔĒḕēṐŌṑōẀWẁwẦÂầâẰĂằăỀÊềêỒÔồôỜƠờơ\
         ỪƯừưỲYỳy",
    },
    Mark {
        combining: '\u{301}',
        anchor: Anchor::Above,
        skeleton: "M-6 0L12 -18",
        letters: "ÁAÉEÍIÓOÚUÝYáaéeíióoúuýyĆCćcĹLĺlŃNńnŔRŕrŚSśsŹZźzǗÜǘüǴGǵgǺÅǻå\
         ǼÆǽæǾØǿøḈÇḉçḖĒḗēḮÏḯïḰKḱkḾMḿmṌÕṍõṒŌṓōṔPṕpṸŨṹũẂWẃwẤÂấâẮĂắăẾÊếê\
         ỐÔốôỚƠớơỨƯứư",
    },
    Mark {
        combining: '\u{302}',
        anchor: Anchor::Above,
        skeleton: "M-20 0L0 -18L20 0",
        letters: "ÂAÊEÎIÔOÛUâaêeîiôoûuĈCĉcĜGĝgĤHĥhĴJĵjŜSŝsŴWŵwŶYŷyẐZẑzẬẠậạỆẸệẹ\
         ỘỌộọ",
    },
    Mark {
        combining: '\u{303}',
        anchor: Anchor::Above,
        skeleton: "M-26 -2Q-14 -20 0 -8T26 -14",
        letters: "ÃAÑNÕOãañnõoĨIĩiŨUũuṼVṽvẪÂẫâẴĂẵăẼEẽeỄÊễêỖÔỗôỠƠỡơỮƯữưỸYỹy",
    },
    Mark {
        combining: '\u{304}',
        anchor: Anchor::Above,
        skeleton: "M-20 0H20",
        letters: "ĀAāaĒEēeĪIīiŌOōoŪUūuǕÜǖüǞÄǟäǢÆǣæǬǪǭǫȪÖȫöȬÕȭõȰȮȱȯȲYȳyḠGḡgḸḶḹḷ\
         ṜṚṝṛǠȦǡȧ",
    },
    Mark {
        combining: '\u{306}',
        anchor: Anchor::Above,
        skeleton: "M-21 -18Q-19 0 0 0T21 -18",
        letters: "ĂAăaĔEĕeĞGğgĬIĭiŎOŏoŬUŭuḜȨḝȩẶẠặạ",
    },
    Mark {
        combining: '\u{307}',
        anchor: Anchor::Above,
        skeleton: "M0 -4V-4",
        letters: "ĊCċcĖEėeĠGġgİIŻZżzȦAȧaȮOȯoḂBḃbḊDḋdḞFḟfḢHḣhṀMṁmṄNṅnṖPṗpṘRṙrṠS\
         ṡsṤŚṥśṦŠṧšṨṢṩṣṪTṫtẆWẇwẊXẋxẎYẏy",
    },
    Mark {
        combining: '\u{308}',
        anchor: Anchor::Above,
        skeleton: "M-20 -4V-4M20 -4V-4",
        letters: "ÄAËEÏIÖOÜUäaëeïiöoüuÿyŸYḦHḧhṎÕṏõṺŪṻūẄWẅwẌXẍxẗt",
    },
    Mark {
        combining: '\u{309}',
        anchor: Anchor::Above,
        skeleton: "M0 0Q18 -6 16 -18Q12 -30 -6 -28",
        letters: "ẢAảaẨÂẩâẲĂẳăẺEẻeỂÊểêỈIỉiỎOỏoỔÔổôỞƠởơỦUủuỬƯửưỶYỷy",
    },
    Mark {
        combining: '\u{30a}',
        anchor: Anchor::Above,
        skeleton: "M-13 -31Q-19 -25 -19 -17Q-19 0 0 0T19 -17Q19 -25 13 -31",
        letters: "ÅAåaŮUůuẘwẙy",
    },
    Mark {
        combining: '\u{30b}',
        anchor: Anchor::Above,
        skeleton: "M-22 0L-12 -18M12 0L22 -18",
        letters: "ŐOőoŰUűu",
    },
    Mark {
        combining: '\u{30c}',
        anchor: Anchor::Above,
        skeleton: "M-20 -18L0 0L20 -18",
        letters: "ČCčcĎDďdĚEěeĽLľlŇNňnŘRřrŠSšsŤTťtŽZžzǍAǎaǏIǐiǑOǒoǓUǔuǙÜǚüǦGǧg\
         ǨKǩkǰjȞHȟh",
    },
    Mark {
        combining: '\u{31b}',
        anchor: Anchor::TopRight,
        skeleton: "M0 8Q28 12 28 -14",
        letters: "ƠOơoƯUưu",
    },
    Mark {
        combining: '\u{323}',
        anchor: Anchor::Below,
        skeleton: "M0 34V34",
        letters: "ḄBḅbḌDḍdḤHḥhḲKḳkḶLḷlṂMṃmṆNṇnṚRṛrṢSṣsṬTṭtṾVṿvẈWẉwẒZẓzẠAạaẸEẹe\
         ỊIịiỌOọoỢƠợơỤUụuỰƯựưỴYỵy",
    },
    Mark {
        combining: '\u{326}',
        anchor: Anchor::Below,
        skeleton: "M2 30L-4 48",
        letters: "ȘSșsȚTțt",
    },
    Mark {
        combining: '\u{327}',
        anchor: Anchor::Below,
        skeleton: "M0 0V24Q20 26 20 39Q20 54 -6 51",
        letters: "ÇCçcĢGģgĶKķkĻLļlŅNņnŖRŗrŞSşsŢTţtȨEȩeḐDḑdḨHḩh",
    },
    Mark {
        combining: '\u{328}',
        anchor: Anchor::BottomRight,
        skeleton: "M0 0V8Q-20 28 -17 40Q-12 51 6 46",
        letters: "ĄAąaĘEęeĮIįiŲUųuǪOǫo",
    },
];
