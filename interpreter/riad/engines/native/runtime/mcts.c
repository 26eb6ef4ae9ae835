// The stronger bot's search: a tree of every player's moves, and of rolls, on one sample. Each simulation goes down
// by upper confidence bounds and opens one node, whose moves the net judges. A line ends where a move halts.
#include "bots.h"

typedef struct Node {
    struct Node *parent, *next, *children; // the children are listed by `next`
    Word slots;                            // its position or, for a roll, the one before the move
    int32_t move, player, visits;          // for a roll, the player is the one whose move it was
    int32_t victor;                        // who can force a win, if anyone is known to
    bool is_roll, is_closed, is_exact;
    float likelihood;
    float worths[]; // by seat: first as searched, and then as judged
} Node;

typedef struct {
    Game *g;
    Minds *minds;
    Word players;
    uint32_t last_top;
} Tree;

enum { MOST_TREE_WORDS = 3 << 20 };

// In wins, but for the share.
#define DOUBT 0.06f
#define NEARLY 0.008f
#define FORCED 1.0f
#define OWN_SHARE 0.3f

static float *judged(const Tree *tree, Node *node) { return node->worths + tree->players; }

static Node *new_node(const Tree *tree, Node *parent) {
    Node *node = (Node *)zeroed(tree->g, (Word)(sizeof(Node) / sizeof(Word)) + tree->players + 1);
    if ((node->parent = parent))
        node->next = parent->children, parent->children = node;
    return node;
}

// The net knows a position from every side only where the game turns to another seat. In between, what the mover gains
// or loses, the others lose or gain.
static void judge_node(const Tree *tree, Node *node, Word mover, Status status) {
    Game *g = tree->g;
    float own = status == FAULT ? WORST : judge(g, tree->minds, tree->minds->views + mover);
    float *before = judged(tree, node->parent), gain = status == FAULT ? 0 : own - before[mover - 1];
    bool is_over = status == DONE && !g->words[STACK];
    bool has_turned = status == DONE && g->words[TO_MOVE] != mover && !g->words[TOGETHER];
    node->is_exact = is_over || status == FAULT;
    EACH_VIEW(view, tree->minds) {
        Word seat = view->player - 1;
        if (view->player == mover)
            node->worths[seat] = own;
        else if (has_turned)
            node->worths[seat] = judge(g, tree->minds, view);
        else
            node->worths[seat] = before[seat] - gain / (float)(tree->players - 1);
        judged(tree, node)[seat] = node->worths[seat];
        if (is_over && tree->players > 1 && win_share(g, view->player) == 1)
            node->victor = (int32_t)view->player;
    }
}

static void add_child(const Tree *tree, Node *parent, Foresight *foresight, Word move) {
    Game *g = tree->g;
    Node *node = new_node(tree, parent);
    uint32_t top = g->top;
    restore(g, parent->slots);
    Status status = imagine(g, tree->minds, foresight, move);
    judge_node(tree, node, parent->player, status);
    node->move = (int32_t)move, node->likelihood = foresight->likelihood;
    node->is_roll = status == HALTED && g->words[HALTED_BY] == BY_ROLL && !parent->is_roll;
    // Others' secret choices aren't searched: the net knows what they come to on average.
    bool is_secret = g->words[TOGETHER] && g->words[TO_MOVE] != parent->player;
    if (status == DONE && g->words[STACK] && !is_secret) {
        node->player = (int32_t)g->words[TO_MOVE], node->slots = snapshot(g);
    } else {
        node->player = parent->player, node->slots = parent->slots, node->is_closed = !node->is_roll;
        g->top = top;
    }
}

static void open_node(const Tree *tree, Node *node) {
    Foresight foresight = {.player = node->player, .lists_rolls = node->is_roll};
    if (!node->is_roll) {
        for (Word move = length(items(tree->g, node->slots)[ANSWERS]); move--;)
            add_child(tree, node, &foresight, move);
        return;
    }
    do
        add_child(tree, node, &foresight, node->move);
    while (are_few(&foresight) && next_outcome(&foresight));
    node->is_closed = !are_few(&foresight);
    node->children = node->is_closed ? NULL : node->children;
}

static Node *child_to_search(const Node *node) {
    Node *best = NULL;
    float most = 0, doubt = DOUBT * __builtin_sqrtf(__builtin_sqrtf((float)node->visits));
    for (Node *child = node->children; child; child = child->next) {
        float visits = (float)(child->visits + 1);
        float urge = node->is_roll ? child->likelihood / visits
                                   : child->worths[node->player - 1] + doubt / __builtin_sqrtf(visits);
        if (!child->is_closed && (!best || urge > most))
            best = child, most = urge;
    }
    return best;
}

// A forced win comes before all else, and a forced loss after.
static float merit(const Node *node, Word player) {
    return node->worths[player - 1] + (!node->victor ? 0 : node->victor == player ? FORCED : -FORCED);
}

// The net errs, so a move that looks nearly as good as the best counts too, and so does the node's own judgement.
static void back_up_node(const Tree *tree, Node *node) {
    const Node *best = node->children;
    node->is_closed = node->is_exact = true;
    for (const Node *child = node->children; child; child = child->next) {
        best = merit(child, node->player) > merit(best, node->player) ? child : best;
        node->is_closed &= child->is_closed, node->is_exact &= child->is_exact;
    }
    if (!node->is_roll && (node->is_exact || best->victor == node->player))
        node->victor = best->victor, node->is_closed = node->is_exact = true;
    bool is_sure = best->is_exact && !node->is_roll;
    float whole = 0, sums[MAX_PLAYERS] = {0};
    for (const Node *child = node->children; child; child = child->next) {
        float gap = (merit(best, node->player) - merit(child, node->player)) / NEARLY, nearness = 1 / (1 + gap * gap);
        float weight = node->is_roll ? child->likelihood : is_sure ? child == best : nearness * nearness;
        whole += weight;
        for (Word seat = 0; seat < tree->players; seat++)
            sums[seat] += weight * child->worths[seat];
    }
    float kept = is_sure || node->is_exact ? 0 : OWN_SHARE;
    for (Word seat = 0; seat < tree->players; seat++)
        node->worths[seat] = (1 - kept) * sums[seat] / whole + kept * judged(tree, node)[seat];
}

static void lend_net(Game *g, Minds *minds, View *view, Net *net) {
    forget(g, minds, view);
    view->net = net;
}

// For the while, the other seats' views are of the sample, and go by this seat's net.
void search_tree(Game *g, Minds *minds, Word simulations, Worth *worths) {
    Word player = g->words[TO_MOVE];
    Tree tree = {g, minds, length(g->words[PLAYERS]), g->top + MOST_TREE_WORDS};
    Node *root = new_node(&tree, NULL);
    root->player = (int32_t)player, root->slots = snapshot(g);
    Net *nets[MAX_PLAYERS + 1];
    EACH_VIEW(view, minds) {
        nets[view->player] = view->net;
        if (view->player != player)
            lend_net(g, minds, view, minds->views[player].net);
        look(g, minds, view);
        judged(&tree, root)[view->player - 1] = judge(g, minds, view);
    }
    while (simulations-- && !root->is_closed && g->top < tree.last_top) {
        Node *node = root;
        while (node->children)
            node = child_to_search(node);
        for (open_node(&tree, node); node; node = node->parent) {
            node->visits++;
            if (node->children)
                back_up_node(&tree, node);
        }
    }
    for (const Node *child = root->children; child; child = child->next)
        worths[child->move].worth += merit(child, player);
    EACH_VIEW(view, minds)
        if (view->player != player)
            lend_net(g, minds, view, nets[view->player]);
}
