package io.pinotconform.pathindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the nodes that can hold something at a path. One too many only makes a row be read. */
final class NodeSearch {
    private static final Pattern POSITIONS = Pattern.compile("(?:\\[\\d+])++");

    private final String _path;
    private final Set<IndexNode> _found = new LinkedHashSet<>();

    /** Those among them whose values say nothing, because their keys go on below the path. */
    private final Set<IndexNode> _beyond = new HashSet<>();

    NodeSearch(String path) {
        _path = new String(path.getBytes(UTF_8), UTF_8);
    }

    Set<IndexNode> from(IndexNode root) {
        members(root, 0);
        return _found;
    }

    boolean isBeyond(IndexNode node) {
        return _beyond.contains(node);
    }

    /** The path leads to the node, up to the offset. */
    private void at(@Nullable IndexNode node, int offset) {
        if (node == null) {
            return;
        }
        Optional.ofNullable(node.child(IndexNode.Step.ANY_KEYS)).ifPresent(_found::add);
        if (offset == _path.length()
                || POSITIONS.matcher(_path).region(offset, _path.length()).matches()) {
            _found.add(node);
        } else if (_path.charAt(offset) == '.') {
            members(node, offset + 1);
        } else if (POSITIONS.matcher(_path).region(offset, _path.length()).lookingAt()) {
            at(node.child(IndexNode.Step.ELEMENTS), _path.indexOf(']', offset) + 1);
        }
    }

    /** A key begins at the offset. */
    private void members(@Nullable IndexNode node, int offset) {
        if (node == null) {
            return;
        }
        for (int end = offset; end <= _path.length(); end++) {
            if (end == _path.length() || _path.charAt(end) == '.' || _path.charAt(end) == '[') {
                String key = _path.substring(offset, end);
                IndexNode member = node.members().get(key);
                at(member, end);
                if (member == null && IndexNode.isPlain(key)) {
                    Optional.ofNullable(node.child(IndexNode.Step.OTHER_KEYS)).ifPresent(_found::add);
                }
            }
        }
        String start = _path.substring(offset) + ".";
        for (IndexNode member : node.unusualMembers()) {
            if (member._key.startsWith(start)) {
                _found.add(member);
                _beyond.add(member);
            }
        }
        Optional.ofNullable(node.child(IndexNode.Step.ANY_KEYS)).ifPresent(_found::add);
        members(node.child(IndexNode.Step.ELEMENTS), offset);
    }
}
