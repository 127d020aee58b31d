"""The comments of `scenario.toml`. The English ones for fields are their descriptions."""

from pydantic import BaseModel

from folkmoot.core.language import Language

HEADER: dict[Language, str] = {
    "en": """A Folkmoot scenario: everything that the simulation assumes, for you to check and edit.
Edit it where it lies, then repeat the command that made it: only what depends on your edit is
redone, and the earlier results are kept. Or run it elsewhere by

    folkmoot simulate scenario.toml --out NEW_FOLDER

`cites` name passages of the documents; `folkmoot cite FOLDER ID` prints one.
Whatever has no cites is assumed. Each field is explained where it first appears.

To add a group, add a [[segments]] table with a name, a share and a leaning.
If a name after "Also called" is someone else's, add a [[splits]] table with names = ["NAME"].
`folkmoot cast FOLDER --mind ID` prints the society of agents that picks a principal's moves.
To change it, add tables such as [[principals.mind.agents]] under that principal.""",
    "zh": """Folkmoot 情景文件：模拟所依据的全部假设都在这里，供你核对和修改。
请就地修改，然后重新执行原来的命令：只有受修改影响的部分会重做，先前的结果会保留。
也可以另选文件夹运行：

    folkmoot simulate scenario.toml --out 新文件夹

cites 是原文段落的编号，可用 folkmoot cite 文件夹 编号 查看。
没有 cites 的内容均属假设。每个字段在首次出现处附有说明。

要增加群体，请添加一个 [[segments]] 表，写明 name、share 和 leaning。
如果“又称”后的某个名称其实另有其人，请添加一个 [[splits]] 表，写上 names = ["该名称"]。
folkmoot cast 文件夹 --mind 角色id 可显示决定该角色行动的心智社会。
要修改它，请在该角色之下添加 [[principals.mind.agents]] 等表。""",
}

SECTIONS: dict[Language, dict[str, str]] = {
    "en": {
        "size": "Size: how much to simulate.",
        "clock": "Clock: how rounds map to the hours of the day.",
        "settings": "Settings: how the platforms work. From 0 to 1, except viral_threshold.",
        "concerns": "Concerns: what people care about. Segments hold them; narratives meet them.",
        "segments": "Segments: the groups that make up the crowd.",
        "narratives": "Narratives: the arguments that spread.",
        "principals": "Principals: the named actors. Their feed stirs drives, which pick a move.",
        "posts": "Posts: what principals say at a set time, in every run.",
        "events": "Events: news that breaks whatever anyone says.",
        "changes": "Changes: settings that change during a run.",
        "secrets": "Secrets: narratives that only some principals know, until they get out.",
        "promises": "Promises: what a principal pledges, and when it comes due.",
        "past_tests": "Past tests: what each draw was fitted on. Delete this to do without them.",
        "splits": "Splits: names that were merged by mistake.",
        "arms": "Arms: the options to compare. Each runs beside a baseline that has none of them.",
        "network": "Network: your own follow graph. Delete this to have one generated.",
        "observed": "Observed: the first hours of the real event. Delete this to do without them.",
        "priors": "Priors: plausible constants for the platforms. Delete this for the usual ones.",
    },
    "zh": {
        "size": "规模：模拟多少人、多少轮、多少次。",
        "clock": "时钟：轮次与一天中各时段的对应关系。",
        "settings": "设置：平台如何运作。除 viral_threshold 外，取值均在 0 到 1 之间。",
        "concerns": "关切：人们在意的事。群体各有关切，论点则回应这些关切。",
        "segments": "群体：构成公众的各类人群。",
        "narratives": "论点：在平台上传播的各种说法。",
        "principals": "主要角色：有名有姓的各方。信息流激发其动机，动机决定其行动。",
        "posts": "帖子：每次运行中，主要角色在固定时间发表的内容。",
        "events": "事件：无论各方说什么都会发生的新闻。",
        "changes": "变更：运行途中改变的设置。",
        "secrets": "秘密：在传开之前，只有部分主要角色知道的论点。",
        "promises": "承诺：主要角色许下的诺言，以及到期的时间。",
        "past_tests": "以往测试：各 draw 的拟合依据。删去此表即不再使用。",
        "splits": "拆分：被误合并的名称。",
        "arms": "方案：待比较的各个选项。每个方案都与不采取任何方案的基线对照运行。",
        "network": "关注网络：你自己的关注关系图。删去此部分即改用生成的图。",
        "observed": "观测：真实事件最初几小时的情况。删去此部分即不再使用。",
        "priors": "先验：平台常数的各组可信取值。删去此部分即改用默认值。",
    },
}

_CHINESE_FIELDS = {
    "cites": "所依据的段落；留空表示属于假设。",
    "language": "报告的语言：en 或 zh。",
    "proposal": "“支持”指赞成这件事。",
    "proposal_cites": "陈述这件事的段落。",
    "crowd": "公众的人数。",
    "rounds": "每次运行的轮数。",
    "repeats": "运行次数；每次都重新抽取假设。",
    "until": '不必做满 repeats："decided" 表示有定论即停，0.01 等数字表示误差小于该值即停。',
    "seed": "种子相同，结果就相同。",
    "minutes_per_round": "每轮代表的分钟数。",
    "start_hour": "第一轮开始于几点。",
    "activity": "人们打开平台的频率。",
    "recency_weight": "信息流对新帖的偏重程度。",
    "popularity_weight": "信息流对热门帖的偏重程度。",
    "relevance_weight": "信息流对读者关切的偏重程度。",
    "viral_threshold": "帖子登上热榜所需的互动次数。",
    "echo_chamber": "信息流对相同观点的偏重程度。",
    "cross_posting": "内容被转到另一平台的频率。",
    "want": "有此关切的人希望什么。",
    "fear": "他们担心什么。",
    "share": "在公众中的占比；各群体的占比会按比例换算，使总和为 1。",
    "leaning": "初始态度：-1 为反对，1 为赞成。",
    "Segment.doubt": "初始态度可能的偏差（标准差）。",
    "voiced": "他们是否在文档中发声。",
    "why": "持此态度的理由，报告会照此表述。",
    "concerns": "每项关切对他们有多重要。",
    "engagement": "他们对此事的关注程度。",
    "rhythm": "上网时段：daytime 白天、early 清晨、evening 晚间、late 深夜、steady 全天。",
    "forum_share": "花在论坛上的时间占比，其余在微博客。",
    "Narrative.text": "论点本身；引用段落时为原文。",
    "Narrative.stance": "它把人引向何方：-1 为反对，1 为赞成。",
    "appeal": "对每项关切的说服力：1 为正中下怀，-1 为适得其反。",
    "Narrative.doubt": "每项说服力可能的偏差（标准差）。",
    "familiar": "公众中无需他人提起、自己就可能想到此论点的比例。",
    "persona": "角色简介。",
    "Principal.stance": "-1 为反对，1 为赞成。第一条引用最能体现其立场。",
    "overruled": "你改动立场后即为 true；此后该立场不再引用任何段落。",
    "names": "被误当作他人的那一方的各个名称。",
    "following": "公众中关注该角色的比例。",
    "follows": "该角色留意的其他主要角色。",
    "drives": "平时的动机强度：persuade 说服、defend 辩护、rally 动员、caution 谨慎。",
    "restraint": "辩护的冲动强烈时，该角色能克制住的比例。",
    "move": "post 发帖、reply 回复、quote 引用、repost 转发、like 点赞、wait 观望、leak 泄密。",
    "serves": "此行动对每种动机（或你添加的智能体）的满足程度。",
    "Play.narrative": "发帖、回复或引用时主张的论点。",
    "line": "具体措辞；留空则用论点的原话。",
    "author": "主要角色的 id。",
    "Post.text": "具体措辞；留空则用论点的原话。",
    "platform": "microblog 微博客，或 forum 论坛。",
    "Post.round": "在第几轮出现，从 0 算起。",
    "Event.round": "新闻在第几轮传出，从 0 算起。",
    "Event.narrative": "这条新闻助长的论点。",
    "reach": "公众中在平台之外得知此事的比例。",
    "voice": "主要角色由什么驱动：playbook 为预设剧本，live 为对话模型实时驱动。",
    "prompted_by": "须先接触过这个论点，才会想到本论点。",
    "wording": "同一论点的两种措辞，其评估误差相互独立。",
    "draw": "其措辞引来的互动是通常的几倍；说服力并不因此改变。",
    "PastTests.name": "这些测试来自哪个文件。",
    "PastTests.tests": "其中的测试数。",
    "PastTests.digest": "这些测试的摘要。",
    "PastTests.usual": "draw 为 1 时对应的得分，即各论点的平均分。",
    "Change.round": "变更在第几轮生效，从 0 算起。",
    "Change.settings": "要改变的设置。",
    "Arm.text": "声明的原文，可以留空。",
    "speaker": "发表声明的主要角色的 id。",
    "Arm.platform": "microblog 微博客、forum 论坛，或 both 两者都发。",
    "Arm.round": "声明和设置在第几轮生效，从 0 算起。",
    "Arm.settings": "此方案改变的设置。",
    "News.round": "新闻在第几轮传出，从 0 算起。",
    "stance": "它想把人引向何方：-1 为反对，1 为赞成。",
    "doubt": "每项说服力可能的偏差（标准差）。",
    "judged": "模型所评内容的摘要；留空则沿用你自己填写的数值。",
    "Sentence.text": "声明中的一句话，照录原文。",
    "reads_as": "这句话起什么作用。",
    "effect": "1 为赢得人心，-1 为招致反感。",
    "sentence": "声明中招致此异议的原话。",
    "Objection.text": "人们对这句话的反驳。",
    "Objection.familiar": "读过声明的人中，可能想到此异议的比例。",
    "Told.round": "在第几轮被告知，从 0 算起。",
    "Told.by": "告知他们的主要角色。",
    "Told.to": "被告知的主要角色。",
    "Secret.narrative": "以其文字为秘密内容的论点。",
    "known_to": "从一开始就知情的主要角色。",
    "embargo": "它在第几轮成为新闻；此前已成新闻的除外。",
    "giveaways": "单凭这些词语就会泄密。",
    "also_in": "用别的说法道出此秘密的其他论点。",
    "secret": "被泄露的秘密所对应的论点。",
    "Leak.round": "在第几轮泄露，从 0 算起。",
    "Leak.by": "泄露它的主要角色。",
    "Leak.to": "被私下告知的主要角色；留空则公开发布。",
    "Promise.by": "许下承诺的主要角色。",
    "Promise.text": "承诺的原文。",
    "Promise.round": "在第几轮许下，从 0 算起。",
    "due": "在第几轮到期。",
    "kept": "兑现的概率。",
    "discloses": "一项秘密：到期前由其公开，即为兑现。",
    "stake": "人们对它有多看重（假设）。",
    "Promise.concerns": "它涉及的关切；留空则涉及全部。",
    "Promise.reach": "公众中在平台之外得知其结局的比例。",
    "Network.file": "本文件夹中的关注关系表；读取之后则是研究自带的副本。",
    "Network.groups": "列出各账号所属群体的文件。",
    "Network.direction": "forward（前者关注后者）、backward（后者关注前者）或 mutual（互相关注）。",
    "Network.source": "报告中对这张图的称呼。",
    "Constant.name": "平台机制中的一个常数。",
    "narrowed": "数据是否明显缩小了它的范围。",
    "draws": "它在每组取值中的数值；各常数的列表按位置对应。",
    "Priors.source": "拟合这些常数所用的历史数据。",
    "credit": "数据的收集者及其许可。",
    "cascades": "其中的传播链数量。",
    "Weighing.judged": "试运行内容的摘要；修改情景后会重新试运行。",
    "tried": "试过多少组假设。",
    "fewest": "最冷清的一次试运行中的帖子数，已按受众规模换算。",
    "most": "最热闹的一次中的帖子数。",
    "Weighing.kept": "与实况接近的试运行，出现次数与其权重相当。",
    "Observed.source": "迄今帖子的来源文件。",
    "minutes": "从第一条帖子到最近一条的分钟数。",
    "posts": "把这段时间等分后，每一段内的帖子数。",
    "audience": "模拟公众所代表的真实人数。",
}


def field_comment(table: type[BaseModel], key: str, language: Language) -> str | None:
    english = table.model_fields[key].description
    if english is None or language == "en":
        return english
    return _CHINESE_FIELDS.get(f"{table.__name__}.{key}") or _CHINESE_FIELDS.get(key, english)
