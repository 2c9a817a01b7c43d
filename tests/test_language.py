"""Other languages are refused; English never is."""

import pytest

import corefnb as cn
from corefnb.text.language import require_english
from corefnb.text.tokens import tokenize

FRENCH = "Marie a vendu son bateau. Elle était triste, mais il ne lui restait pas de choix."
FOREIGN = [
    FRENCH,
    FRENCH.upper(),
    "This book is for the use of anyone. " * 30 + f"{FRENCH} " * 600,
    f'{FRENCH} Elle a lu The Lord of the Rings et dit: "I think that it is the end." {FRENCH}',
    "Anna hat ihr Boot verkauft. Sie war traurig, aber es war nicht mehr zu retten.",
    "María vendió su barco. Ella estaba triste porque era muy viejo.",
    "Maria ha venduto la sua barca. Lei era triste perché non aveva altra scelta.",
    "A Maria vendeu o seu barco. Ela ficou triste com a venda.",
    "Anna heeft haar boot verkocht. Ze was verdrietig, want het was een mooie boot. "
    "Haar broer wilde niet dat ze het deed.",
    "Anna sålde sin båt. Hon var ledsen och ville inte prata om det.",
    "Anna sprzedała swoją łódź. Była smutna, ale nie miała wyboru.",
    "Ayşe teknesini sattı. Çok üzgündü ama başka bir seçeneği yoktu.",
    "Ani menjual perahunya. Dia sedih karena perahu itu tidak bisa diperbaiki.",
    "Анна продала свою лодку. Она была очень грустной.",
    "باعت مريم قاربها وكانت حزينة جدا",
    "मीरा ने अपनी नाव बेच दी। वह बहुत उदास थी और घर चली गई।",
    "小李卖掉了她的船。她很难过。",
    "花子は船を売った。彼女は悲しかった。",
    "영희는 배를 팔았다. 그녀는 매우 슬펐다.",
]
ENGLISH = [
    "",
    "Ada",
    "C'est la vie.",
    "Zoë met José.",
    "Ludwig Mies van der Rohe met Ana de la Cruz, Juan del Valle, Leonardo da Vinci.",
    "He ate crème brûlée, pâté, soufflé à la mode.",
    "ADA SOLD HER BOAT TO EL AL IN LA. UN, EU, SA, OS, EST CUT JOBS.",
    "Ada sang La Vie en rose, Non, je ne regrette rien and Sous le ciel de Paris.",
    "Luc ordered un pain au chocolat et un café au lait.",
    "Ada met 李小明 in 北京市海淀区.",
    "Ada met Иван Петрович Сидоров.",
    f'Ada said: "{FRENCH} {FRENCH} {FRENCH}"',
    f"Ada's letter to Bob: “{FRENCH} {FRENCH}”",
    f"Ada's letter follows. He kept a copy.\n\n> {FRENCH} {FRENCH} {FRENCH}",
    'Li shouted "小李卖掉了她的船，她很难过，但是没有别的办法" at Bob.',
    "Run `el de la`, `se ne`, `le la`:\n\n```\nle = la + de + el\n```",
    "ls -la; du -sh; ps aux; su -; sed -n; os.path; el.se",
    "Flour, eggs, sugar, butter, milk, salt, vanilla, lemon zest",
    "Let α, β, γ, δ be angles; αβ = γδ.",
    "lol u ok? ya im ok, na im tired",
]


@pytest.mark.parametrize("text", FOREIGN, ids=lambda text: text[:20])
def test_another_language_is_refused(text):
    with pytest.raises(cn.CorefError, match="not in English"):
        require_english(tokenize(text))


@pytest.mark.parametrize("text", ENGLISH)
def test_english_is_accepted(text):
    assert require_english(tokenize(text)) is None
