# Loads app-log.jsonl into the offline table. From the folder that holds examples/:
#   pinot-admin.sh LaunchDataIngestionJob -jobSpecFile examples/job-standalone.yaml
executionFrameworkSpec:
  name: standalone
  segmentGenerationJobRunnerClassName: org.apache.pinot.plugin.ingestion.batch.standalone.SegmentGenerationJobRunner
  segmentTarPushJobRunnerClassName: org.apache.pinot.plugin.ingestion.batch.standalone.SegmentTarPushJobRunner
jobType: SegmentCreationAndTarPush
inputDirURI: examples
includeFileNamePattern: glob:**/app-log.jsonl
outputDirURI: target/segments
overwriteOutput: true
pinotFSSpecs:
  - scheme: file
    className: org.apache.pinot.spi.filesystem.LocalPinotFS
recordReaderSpec:
  dataFormat: other
  className: io.pinotconform.plugin.ConformingRecordReader
  configClassName: io.pinotconform.plugin.ConformingRecordReaderConfig
  configs:
    schemaURI: http://localhost:9000/schemas/logs
    tableConfigURI: http://localhost:9000/tables/logs?type=offline
tableSpec:
  tableName: logs
  schemaURI: http://localhost:9000/schemas/logs
  tableConfigURI: http://localhost:9000/tables/logs?type=offline
pinotClusterSpecs:
  - controllerURI: http://localhost:9000
pushJobSpec:
  pushAttempts: 2
