"""The familiar forms of English first names."""

_LISTED = """
abigail:abby albert:al,bert,bertie alexander:alec,alex,sandy alexandra:alex,sandra alfred:alf,alfie
amanda:mandy andrew:andy,drew ann:annie,nan,nancy anne:annie,nan,nancy anthony:tony archibald:archie
arthur:art barbara:babs,barb bartholomew:bart beatrice:bea benjamin:ben,benny caroline:carrie
catherine:cathy,kate,katie,kitty cecilia:cissy,sissy charles:charley,charlie,chuck charlotte:lottie
christine:chris,chrissie christopher:chris,kit daniel:dan,danny david:dave,davy deborah:deb,debbie
donald:don dorothea:dolly,dora dorothy:dolly,dot douglas:doug edmund:ed,ned
edward:ed,eddie,ned,ted,teddy eleanor:ellie,nell,nora ellen:nell,nellie,nelly
elizabeth:bess,bessie,bessy,beth,betsy,betty,eliza,libby,liz,lizzie,lizzy eugene:gene
florence:flo,florrie frances:fanny,fran francis:frank frederick:fred,freddie,freddy gabriel:gabe
geoffrey:geoff george:georgie gerald:gerry,jerry gregory:greg harold:hal,harry
harriet:hattie,hatty helen:nell,nellie henrietta:hetty henry:hal,hank,harry herbert:bertie,herb
isabella:bella,belle jacob:jake james:jamie,jem,jim,jimmy jane:janey,jenny jeffrey:jeff
jennifer:jen,jenny jessica:jess john:jack,johnnie,johnny jonathan:jon joseph:joe,joey
josephine:jo,josie joshua:josh judith:judy katharine:kate,katie,kitty
katherine:kate,kathy,katie,kitty kenneth:ken,kenny kimberly:kim laurence:larry,laurie
lawrence:larry leonard:len,lenny louisa:loo,lou margaret:madge,maggie,meg,peg,peggy
martha:mattie,patty mary:molly,polly matilda:tilly matthew:matt michael:mick,mickey,mike
nathaniel:nat,nate nicholas:nick oliver:noll,nolly,ollie pamela:pam patricia:pat,patty,trish
patrick:paddy,pat peter:pete philip:phil,pip raymond:ray rebecca:becky reginald:reg,reggie
richard:dick,rich,rick robert:bob,bobby,rob,robbie ronald:ron,ronnie,ronny samantha:sam
samuel:sam,sammy sarah:sadie,sally sophia:sophie,sophy stephen:steve steven:steve
susan:sue,susie,susy theodore:ted,teddy,theo theresa:terry,tess thomas:tom,tommy timothy:tim
victoria:vicky vincent:vince virginia:ginny walter:wally,walt william:bill,billy,will,willie,willy
"""
FULL_FORMS: dict[str, set[str]] = {}
for _full, _shorts in (entry.split(":") for entry in _LISTED.split()):
    for _short in _shorts.split(","):
        FULL_FORMS.setdefault(_short, set()).add(_full)


def is_short_for(short: str, full: str) -> bool:
    return full in FULL_FORMS.get(short, ())
