//! A trie whose children lie together, and are found by counting bits.

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub letters: u32,
    children: u32,
    /// Of the word that ends here, or zero.
    pub length: u32,
    pub last_board: u32,
}

impl Node {
    pub fn child(self, letter: u8) -> usize {
        (self.children + (self.letters << 1 << (31 - letter)).count_ones()) as usize
    }
}

/// With `q_is_qu`, the letter q stands for both.
pub fn build(words: &[&str], q_is_qu: bool) -> Vec<Node> {
    let playable = words.iter().filter(|word| !(q_is_qu && word.replace("qu", "").contains('q')));
    let qu = if q_is_qu { "q" } else { "qu" };
    let mut entries: Vec<_> =
        playable.map(|word| (word.replace("qu", qu).into_bytes(), word.len() as u32)).collect();
    entries.sort();
    let mut nodes = vec![Node::default()];
    fill(&mut nodes, 0, &entries, 0);
    nodes
}

/// Makes `nodes[at]` the node of sorted words that share `depth` letters.
fn fill(nodes: &mut Vec<Node>, at: usize, words: &[(Vec<u8>, u32)], depth: usize) {
    let (ending, longer) = words.split_at(words.partition_point(|(word, _)| word.len() == depth));
    let branches: Vec<_> = longer.chunk_by(|a, b| a.0[depth] == b.0[depth]).collect();
    let children = nodes.len();
    nodes.resize(children + branches.len(), Node::default());
    nodes[at].children = children as u32;
    nodes[at].length = ending.first().map_or(0, |&(_, length)| length);
    for (index, branch) in branches.into_iter().enumerate() {
        nodes[at].letters |= 1 << (branch[0].0[depth] - b'a');
        fill(nodes, children + index, branch, depth + 1);
    }
}
