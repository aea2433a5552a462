package io.pinotconform.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.segment.index.json.JsonIndexType;
import org.apache.pinot.segment.local.utils.MetricUtils;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * Builds the index of a sealed segment, in parts that are merged at the end. Terms go to a working file whenever they
 * outgrow their share of the heap. At a commit, the first part is the consuming segment's index, for as long as the
 * rows that come are the very rows that it has.
 */
final class SealedIndexCreator implements JsonIndexCreator {
    private final IndexCreationContext _context;
    private final OwnIndexConfig _config;
    private final Path _file;
    private final Path _workFolder;
    private final RowStarts _rows = new RowStarts();
    private final List<TermCursor.Source> _parts = new ArrayList<>();
    private Flattener _flattener;
    private @Nullable ConsumingIndex _consumed;

    SealedIndexCreator(IndexCreationContext context, OwnIndexConfig config, @Nullable ConsumingIndex consumed) {
        _context = context;
        _config = config;
        String column = context.getFieldSpec().getName();
        _file = context.getIndexDir().toPath().resolve(column + V1Constants.Indexes.JSON_INDEX_FILE_EXTENSION);
        _workFolder = _file.resolveSibling(_file.getFileName() + ".tmp");
        _flattener = new Flattener(config, 0);
        _consumed = consumed;
    }

    @Override
    public void add(String json) throws IOException {
        byte[] utf8 = json.getBytes(UTF_8);
        if (_consumed != null) {
            int nextRecord = _consumed.endOfRowIfSame(_rows.rows(), utf8);
            if (nextRecord >= 0) {
                _rows.addRow(nextRecord);
                return;
            }
            leaveConsumedIndex();
        }
        try {
            if (!_flattener.add(json, utf8)) {
                countError();
            }
        } catch (IOException | IllegalArgumentException e) {
            if (!_context.isContinueOnError()) {
                throw e;
            }
            addStandIn();
        }
        endRow();
    }

    // The interface has the raw type.
    @SuppressWarnings("rawtypes")
    @Override
    public void add(Map map) throws IOException {
        String json;
        try {
            json = JsonUtils.objectToString(map);
        } catch (JsonProcessingException e) {
            if (!_context.isContinueOnError() && !_config.getSkipInvalidJson()) {
                throw e;
            }
            leaveConsumedIndex();
            addStandIn();
            endRow();
            return;
        }
        add(json);
    }

    private void addStandIn() {
        _flattener.add(JsonUtils.SKIPPED_FLATTENED_RECORD);
        countError();
    }

    private void countError() {
        MetricUtils.updateIndexingErrorMetric(_context.getTableNameWithType(), JsonIndexType.INDEX_DISPLAY_NAME);
    }

    private void endRow() throws IOException {
        _rows.addRow(_flattener.nextRecord());
        if (_flattener.heapBytes() > _config.maxBuildBytes()) {
            Path file = Files.createDirectories(_workFolder).resolve("part" + _parts.size());
            _parts.add(new SpilledTerms(sortedTerms().open(), file));
            _flattener = new Flattener(_config, _flattener.nextRecord());
        }
    }

    private void leaveConsumedIndex() {
        int records = _rows.start(_rows.rows());
        if (_consumed != null && records > 0) {
            _parts.add(_consumed.termsBefore(records));
            _flattener = new Flattener(_config, records);
        }
        _consumed = null;
    }

    private SortedTerms sortedTerms() {
        return new SortedTerms(_flattener.terms(), _flattener.nextRecord());
    }

    @Override
    public void seal() throws IOException {
        leaveConsumedIndex();
        if (_flattener.terms().textBytes() > 0 || _parts.isEmpty()) {
            _parts.add(sortedTerms());
        }
        IndexFile.write(_file, () -> MergedCursor.open(_parts), _rows);
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(_workFolder.toFile());
    }
}
