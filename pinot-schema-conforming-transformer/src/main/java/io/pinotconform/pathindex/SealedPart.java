package io.pinotconform.pathindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A part as it is stored: compressed, on the heap or in a mapped file. Immutable. */
final class SealedPart implements Part {
    /** Small nodes share a block of at least this size, since alone they would hardly compress. */
    private static final int BLOCK_BYTES = 1 << 16;

    private static final int LEVEL = 3;
    private static final int STREAMS = 3;
    private static final int NODE_HEAP_BYTES = 300;

    /** Its length, rows and digest, and then the blocks. The first is the directory. */
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    private static final int BLOCK_HEADER_BYTES = 2 * Integer.BYTES;

    private final ByteBuffer _bytes;

    /** Stands for it in the cache. */
    private final Object _identity = new Object();

    /** Takes the part that begins at the buffer's position, and moves that past it. */
    SealedPart(ByteBuffer in) {
        _bytes = in.slice().limit(in.getInt(in.position()));
        in.position(in.position() + _bytes.limit());
    }

    ByteBuffer bytes() {
        return _bytes.duplicate();
    }

    Object identity() {
        return _identity;
    }

    @Override
    public int rows() {
        return _bytes.getInt(Integer.BYTES);
    }

    int digest() {
        return _bytes.getInt(2 * Integer.BYTES);
    }

    /** A node's parent stands before it. */
    static SealedPart of(int rows, int digest, List<NodeData> nodes) {
        ByteSink directory = new ByteSink();
        ByteSink block = new ByteSink();
        ByteSink blocks = new ByteSink();
        IdentityHashMap<IndexNode, Integer> numbers = new IdentityHashMap<>();
        try (ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(LEVEL).setChecksum(true)) {
            for (NodeData node : nodes) {
                List<ByteBuffer> streams = node._streams.get();
                if (block.size() >= BLOCK_BYTES
                        || (block.size() > 0
                                && streams.stream()
                                                .mapToInt(ByteBuffer::remaining)
                                                .sum()
                                        >= BLOCK_BYTES)) {
                    compress(block, blocks, zstd);
                }
                byte[] key = node._node._key.getBytes(UTF_8);
                IntStream.of(
                                numbers.getOrDefault(node._node._parent, 0),
                                node._node._step.number(),
                                node._hasArrays ? 1 : 0,
                                node._values,
                                key.length)
                        .forEach(directory::addNumber);
                directory.add(key, 0, key.length);
                for (ByteBuffer stream : streams) {
                    directory.addNumber(stream.remaining());
                    block.add(stream);
                }
                numbers.put(node._node, numbers.size());
            }
            compress(block, blocks, zstd);
            ByteSink first = new ByteSink();
            compress(directory, first, zstd);
            int length = HEADER_BYTES + first.size() + blocks.size();
            return new SealedPart(ByteBuffer.allocate(length)
                    .putInt(length)
                    .putInt(rows)
                    .putInt(digest)
                    .put(first.view())
                    .put(blocks.view())
                    .flip());
        }
    }

    private static void compress(ByteSink block, ByteSink out, ZstdCompressCtx zstd) {
        byte[] packed = new byte[(int) Zstd.compressBound(block.size())];
        int length = zstd.compressByteArray(packed, 0, packed.length, block.bytes(), 0, block.size());
        out.add(ByteBuffer.allocate(BLOCK_HEADER_BYTES)
                .putInt(block.size())
                .putInt(length)
                .flip());
        out.add(packed, 0, length);
        block.clear();
    }

    private byte[] block(int start) {
        byte[] packed = new byte[_bytes.getInt(start + Integer.BYTES)];
        bytes().position(start + BLOCK_HEADER_BYTES).get(packed);
        return Zstd.decompress(packed, _bytes.getInt(start));
    }

    private int blockAfter(int start) {
        return start + BLOCK_HEADER_BYTES + _bytes.getInt(start + Integer.BYTES);
    }

    @Override
    public List<NodeData> select(Function<List<? extends IndexNode>, Collection<? extends IndexNode>> nodes) {
        List<StoredNode> all =
                IndexCache.get(_identity, this::readDirectory, directory -> directory.size() * NODE_HEAP_BYTES);
        // Neighbours share their block, so the last is kept.
        AtomicReference<Map.Entry<Integer, byte[]>> last =
                new AtomicReference<>(Map.entry(-1, ArrayUtils.EMPTY_BYTE_ARRAY));
        IntFunction<byte[]> blocks =
                start -> last.updateAndGet(kept -> kept.getKey() == start ? kept : Map.entry(start, block(start)))
                        .getValue();
        return nodes.apply(all).stream()
                .map(node -> ((StoredNode) node).data(blocks))
                .collect(Collectors.toList());
    }

    /** It never changes, so its directory can wait. */
    @Override
    public Supplier<List<NodeData>> all() {
        return () -> select(all -> all);
    }

    private List<StoredNode> readDirectory() {
        ByteBuffer in = ByteBuffer.wrap(block(HEADER_BYTES));
        List<StoredNode> nodes = new ArrayList<>();
        int block = blockAfter(HEADER_BYTES);
        int offset = 0;
        while (in.hasRemaining()) {
            int parent = ByteSink.readNumber(in);
            IndexNode.Step step = IndexNode.Step.ALL.get(ByteSink.readNumber(in));
            boolean hasArrays = ByteSink.readNumber(in) != 0;
            int values = ByteSink.readNumber(in);
            byte[] key = new byte[ByteSink.readNumber(in)];
            in.get(key);
            int[] bounds = new int[STREAMS + 1];
            for (int stream = 0; stream < STREAMS; stream++) {
                bounds[stream + 1] = bounds[stream] + ByteSink.readNumber(in);
            }
            if (offset + bounds[STREAMS] > _bytes.getInt(block)) {
                block = blockAfter(block);
                offset = 0;
            }
            StoredNode node = new StoredNode(
                    nodes.isEmpty() ? null : nodes.get(parent),
                    step,
                    new String(key, UTF_8),
                    hasArrays,
                    values,
                    new int[] {block, offset},
                    bounds);
            Optional.ofNullable(node._parent).ifPresent(above -> above.adopt(node));
            nodes.add(node);
            offset += bounds[STREAMS];
        }
        return nodes;
    }

    /** It holds nothing of the file, which the cache would otherwise keep mapped. */
    private static final class StoredNode extends IndexNode {
        private final boolean _hasArrays;
        private final int _values;
        private final int _block;
        private final int _offset;
        private final int[] _bounds;

        StoredNode(
                @Nullable IndexNode parent,
                IndexNode.Step step,
                String key,
                boolean hasArrays,
                int values,
                int[] place,
                int[] bounds) {
            super(parent, step, key);
            _hasArrays = hasArrays;
            _values = values;
            _block = place[0];
            _offset = place[1];
            _bounds = bounds;
        }

        NodeData data(IntFunction<byte[]> blocks) {
            return new NodeData(
                    this,
                    _hasArrays,
                    _values,
                    () -> IntStream.range(0, STREAMS)
                            .mapToObj(stream -> ByteBuffer.wrap(
                                    blocks.apply(_block),
                                    _offset + _bounds[stream],
                                    _bounds[stream + 1] - _bounds[stream]))
                            .collect(Collectors.toList()));
        }
    }
}
