# Loads JSON Lines from HDFS into the offline table, with a Spark task and a segment for each file.
# Every executor must reach these addresses. docs/install.md has the spark-submit command.
executionFrameworkSpec:
  name: spark
  segmentGenerationJobRunnerClassName: org.apache.pinot.plugin.ingestion.batch.spark3.SparkSegmentGenerationJobRunner
  segmentTarPushJobRunnerClassName: org.apache.pinot.plugin.ingestion.batch.spark3.SparkSegmentTarPushJobRunner
  extraConfigs:
    # Segments move from here to outputDirURI once every task has ended well. The job deletes this folder.
    stagingDir: hdfs:///pinot/staging/logs
jobType: SegmentCreationAndTarPush
inputDirURI: hdfs:///logs
includeFileNamePattern: glob:**/*.{jsonl,jsonl.gz}
outputDirURI: hdfs:///pinot/segments/logs
overwriteOutput: true
pinotFSSpecs:
  - scheme: hdfs
    className: org.apache.pinot.plugin.filesystem.HadoopPinotFS
    configs:
      hadoop.conf.path: /etc/hadoop/conf
recordReaderSpec:
  dataFormat: other
  className: io.pinotconform.plugin.ConformingRecordReader
  configClassName: io.pinotconform.plugin.ConformingRecordReaderConfig
  configs:
    schemaURI: http://controller:9000/schemas/logs
    tableConfigURI: http://controller:9000/tables/logs?type=offline
tableSpec:
  tableName: logs
  schemaURI: http://controller:9000/schemas/logs
  tableConfigURI: http://controller:9000/tables/logs?type=offline
pinotClusterSpecs:
  - controllerURI: http://controller:9000
pushJobSpec:
  pushAttempts: 2
  pushParallelism: 2
