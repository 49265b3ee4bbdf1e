<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<!-- Model-translated; no person has reviewed it. 由模型翻译，未经人工审校。 -->
<context>
<name>PickDesk</name>
<message>
<source>% of a square</source>
<translation>% 格宽</translation>
</message>
<message>
<source>% of attempts</source>
<translation>占比（%）</translation>
</message>
<message>
<source>--after must be more than 0 seconds.</source>
<translation>--after 必须大于 0 秒。</translation>
</message>
<message>
<source>--angles must be one of: {names}.</source>
<translation>--angles 必须是以下之一：{names}。</translation>
</message>
<message>
<source>--fps must be from 0.1 to 10,000.</source>
<translation>--fps 必须在 0.1 到 10,000 之间。</translation>
</message>
<message>
<source>95% radius</source>
<translation>95% 半径</translation>
</message>
<message>
<source>A PickDesk or Ultralytics .onnx file</source>
<translation>PickDesk 或 Ultralytics 的 .onnx 文件</translation>
</message>
<message>
<source>A backup is being written or read.</source>
<translation>正在写入或读取备份。</translation>
</message>
<message>
<source>A box first, then its joints</source>
<translation>先画框，再标关键点</translation>
</message>
<message>
<source>A bud from base to tip, or a fruit's box</source>
<translation>从基部到尖端画花蕾，或框出果实</translation>
</message>
<message>
<source>A change holds from this frame on. Two identities swap.</source>
<translation>修改从本帧起生效。若该 ID 已被占用，则两者互换。</translation>
</message>
<message>
<source>A folder of photos…</source>
<translation>照片文件夹…</translation>
</message>
<message>
<source>A folder…</source>
<translation>文件夹…</translation>
</message>
<message>
<source>A joint would pass its limit.</source>
<translation>关节将超出限位。</translation>
</message>
<message>
<source>A lens needs {fewest} views of the board or more.</source>
<translation>标定镜头至少需要 {fewest} 个标定板视图。</translation>
</message>
<message>
<source>A master dimmer, which is held at full.</source>
<translation>总调光始终保持最大。</translation>
</message>
<message>
<source>A name for {rgb}, on {crop}</source>
<translation>为用于{crop}的 {rgb} 命名</translation>
</message>
<message>
<source>A new collection</source>
<translation>新图集</translation>
</message>
<message>
<source>A new collection has no labels.</source>
<translation>新图集还没有标注。</translation>
</message>
<message>
<source>A number, such as 0, or rtsp://…</source>
<translation>编号（如 0）或 rtsp://…</translation>
</message>
<message>
<source>A preset's name needs 1 to {limit} characters.</source>
<translation>预设名称须为 1 到 {limit} 个字符。</translation>
</message>
<message>
<source>A real arm cannot be aimed by the simulated camera. Choose a real one.</source>
<translation>仿真相机不能引导真实机械臂。请选择真实相机。</translation>
</message>
<message>
<source>A real arm moves once it is enabled.</source>
<translation>使能后真实机械臂即可运动。</translation>
</message>
<message>
<source>A real arm will not pick with this calibration. {reason}</source>
<translation>真实机械臂不会使用此标定采摘。{reason}</translation>
</message>
<message>
<source>A recording…</source>
<translation>录像…</translation>
</message>
<message>
<source>A safeguard, such as a gate or a light curtain, has stopped the arm.</source>
<translation>安全门、光幕等防护装置已使机械臂停止。</translation>
</message>
<message>
<source>A search for the lamp's colour is running.</source>
<translation>正在搜索补光颜色。</translation>
</message>
<message>
<source>A serial number or an SVO file, if needed</source>
<translation>序列号或 SVO 文件（可不填）</translation>
</message>
<message>
<source>A shift report, as HTML…</source>
<translation>班次报告（HTML）…</translation>
</message>
<message>
<source>A short drag moves this joint, and a long one draws the next bud from here.</source>
<translation>短距离拖动可移动此关键点，长距离拖动则从这里画下一个花蕾。</translation>
</message>
<message>
<source>A square chessboard looks the same from four sides. Use an oblong one.</source>
<translation>正方形棋盘格从四个方向看都一样。请使用长方形的。</translation>
</message>
<message>
<source>A swinging fruit is met by the clock, so picks rely on both figures. Set the delay first: the closing time is read from the same pictures.</source>
<translation>抓取摆动的果实全靠时机，因此采摘依赖这两个数值。请先设定延迟：闭合时间也是从相机画面中读出的。</translation>
</message>
<message>
<source>A target's size</source>
<translation>目标尺寸</translation>
</message>
<message>
<source>A video has no depth, so its scale comes from the fruit's diameter.</source>
<translation>视频没有深度，因此按果实直径换算尺度。</translation>
</message>
<message>
<source>A webcam or stream…</source>
<translation>摄像头或视频流…</translation>
</message>
<message>
<source>Absent (X)</source>
<translation>不存在（X）</translation>
</message>
<message>
<source>Acceleration</source>
<translation>加速度</translation>
</message>
<message>
<source>Accept</source>
<translation>接受</translation>
</message>
<message>
<source>Accept all</source>
<translation>全部接受</translation>
</message>
<message>
<source>Accept in every frame</source>
<translation>在所有帧中接受</translation>
</message>
<message>
<source>Accept one</source>
<translation>接受一个</translation>
</message>
<message>
<source>Accept the proposal (Enter)</source>
<translation>接受此候选（Enter）</translation>
</message>
<message>
<source>Accuracy achieved</source>
<translation>实际准确率</translation>
</message>
<message>
<source>Accuracy against time</source>
<translation>准确率随时间的变化</translation>
</message>
<message>
<source>Accuracy table</source>
<translation>准确率表</translation>
</message>
<message>
<source>Accuracy, %</source>
<translation>准确率（%）</translation>
</message>
<message>
<source>Add</source>
<translation>添加</translation>
</message>
<message>
<source>Add a box</source>
<translation>添加区域</translation>
</message>
<message>
<source>Add a class</source>
<translation>添加类别</translation>
</message>
<message>
<source>Add a crop</source>
<translation>添加作物</translation>
</message>
<message>
<source>Add a folder to this collection…</source>
<translation>向此图集添加文件夹…</translation>
</message>
<message>
<source>Add a photo named 255_255_255.jpg to the folder.</source>
<translation>请在文件夹中添加名为 255_255_255.jpg 的照片。</translation>
</message>
<message>
<source>Add a rod</source>
<translation>添加包络杆</translation>
</message>
<message>
<source>Add a tag</source>
<translation>添加标签</translation>
</message>
<message>
<source>Add a video's frames</source>
<translation>添加视频帧</translation>
</message>
<message>
<source>Add a video's frames…</source>
<translation>添加视频帧…</translation>
</message>
<message>
<source>Add images</source>
<translation>添加图像</translation>
</message>
<message>
<source>Add theirs to mine</source>
<translation>追加导入的标注</translation>
</message>
<message>
<source>Address</source>
<translation>地址</translation>
</message>
<message>
<source>Agrees</source>
<translation>相符</translation>
</message>
<message>
<source>All</source>
<translation>全部</translation>
</message>
<message>
<source>All images</source>
<translation>全部图像</translation>
</message>
<message>
<source>All listed</source>
<translation>整个列表</translation>
</message>
<message>
<source>All proposals of this identity (Ctrl+Enter)</source>
<translation>此 ID 的全部候选（Ctrl+Enter）</translation>
</message>
<message>
<source>All simulated</source>
<translation>全部为仿真</translation>
</message>
<message>
<source>All the labels are in one photo, video or burst, which leaves nothing fair to score on. Label photos of another scene too.</source>
<translation>所有标注都来自同一张照片、同一段视频或同一组连拍，无法公正评估。请再标注其他场景的照片。</translation>
</message>
<message>
<source>All the labels of {name} will be lost for good. No image file is deleted.</source>
<translation>{name} 的全部标注将永久丢失。图像文件不会被删除。</translation>
</message>
<message>
<source>All time</source>
<translation>全部时间</translation>
</message>
<message>
<source>Allow motion again. Nothing moves.</source>
<translation>重新允许运动。复位本身不会产生运动。</translation>
</message>
<message>
<source>Along the base's axes</source>
<translation>沿基座坐标轴</translation>
</message>
<message>
<source>Along the flange's axes</source>
<translation>沿法兰坐标轴</translation>
</message>
<message>
<source>Also a real arm's Home.</source>
<translation>也用于真实机械臂回原位。</translation>
</message>
<message>
<source>An archive or a label file…</source>
<translation>压缩包或标注文件…</translation>
</message>
<message>
<source>An export is being written.</source>
<translation>正在写入导出文件。</translation>
</message>
<message>
<source>Angle (°)</source>
<translation>角度（°）</translation>
</message>
<message>
<source>Another PickDesk window is using {folder}. Close it, or choose another workspace.</source>
<translation>另一个 PickDesk 窗口正在使用 {folder}。请关闭它，或另选工作区。</translation>
</message>
<message>
<source>Another arm answers at this address. Apply the rig settings again.</source>
<translation>此地址上响应的是另一台机械臂。请重新应用设备设置。</translation>
</message>
<message>
<source>Another fruit is in the way.</source>
<translation>有其他果实挡路。</translation>
</message>
<message>
<source>Another object in this frame has that identity.</source>
<translation>本帧中已有其他目标使用该 ID。</translation>
</message>
<message>
<source>Another program is keeping {file} locked. Close it and try again.</source>
<translation>{file} 被另一个程序锁定。请关闭该程序后重试。</translation>
</message>
<message>
<source>Any crop</source>
<translation>全部作物</translation>
</message>
<message>
<source>Any outcome</source>
<translation>全部结果</translation>
</message>
<message>
<source>Any policy</source>
<translation>全部策略</translation>
</message>
<message>
<source>Any rig</source>
<translation>全部设备</translation>
</message>
<message>
<source>Apply</source>
<translation>应用</translation>
</message>
<message>
<source>Apply the change of arm first.</source>
<translation>请先应用对机械臂的更改。</translation>
</message>
<message>
<source>Approach</source>
<translation>接近</translation>
</message>
<message>
<source>Archives and label files</source>
<translation>压缩包和标注文件</translation>
</message>
<message>
<source>Arm</source>
<translation>机械臂</translation>
</message>
<message>
<source>Arm connecting</source>
<translation>机械臂连接中</translation>
</message>
<message>
<source>Arm fault</source>
<translation>机械臂故障</translation>
</message>
<message>
<source>Arm hand-guided</source>
<translation>拖动示教中</translation>
</message>
<message>
<source>Arm not enabled</source>
<translation>机械臂未使能</translation>
</message>
<message>
<source>Arm offline</source>
<translation>机械臂离线</translation>
</message>
<message>
<source>Arm ready</source>
<translation>机械臂就绪</translation>
</message>
<message>
<source>Arm stopped</source>
<translation>机械臂已停止</translation>
</message>
<message>
<source>Arm working</source>
<translation>机械臂运行中</translation>
</message>
<message>
<source>Arrows</source>
<translation>方向键</translation>
</message>
<message>
<source>As the controller has it</source>
<translation>沿用控制器的设置</translation>
</message>
<message>
<source>At most {count} fruit</source>
<translation>最多 {count} 个果实</translation>
</message>
<message>
<source>At the limit</source>
<translation>接近限值</translation>
</message>
<message>
<source>Attempt</source>
<translation>序号</translation>
</message>
<message>
<source>Attempt {id:,}</source>
<translation>第 {id:,} 次尝试</translation>
</message>
<message>
<source>Attempts</source>
<translation>采摘尝试</translation>
</message>
<message>
<source>Attention</source>
<translation>注意力</translation>
</message>
<message>
<source>Auto</source>
<translation>自动</translation>
</message>
<message>
<source>Auto halted: three picks in a row failed. {reason}</source>
<translation>自动采摘已中止：连续三次失败。{reason}</translation>
</message>
<message>
<source>Auto has finished. {reason}</source>
<translation>自动采摘已结束。{reason}</translation>
</message>
<message>
<source>Auto is not running.</source>
<translation>自动采摘未在运行。</translation>
</message>
<message>
<source>Auto is picking. Keep clear of the arm.</source>
<translation>正在自动采摘。请远离机械臂。</translation>
</message>
<message>
<source>Back out</source>
<translation>退出冠层</translation>
</message>
<message>
<source>Back to the camera</source>
<translation>返回相机</translation>
</message>
<message>
<source>Back to the rig</source>
<translation>返回设备相机</translation>
</message>
<message>
<source>Back up</source>
<translation>备份</translation>
</message>
<message>
<source>Back up…</source>
<translation>备份…</translation>
</message>
<message>
<source>Backing up…</source>
<translation>正在备份…</translation>
</message>
<message>
<source>Backups (*.zip)</source>
<translation>备份 (*.zip)</translation>
</message>
<message>
<source>Base</source>
<translation>基座</translation>
</message>
<message>
<source>Basket</source>
<translation>果筐</translation>
</message>
<message>
<source>Basket {count} / {capacity}</source>
<translation>果筐 {count} / {capacity}</translation>
</message>
<message>
<source>Best of its round</source>
<translation>本轮最佳</translation>
</message>
<message>
<source>Between poses the arm turns by {arm:.0f}° but the target by {board:.0f}°. Likely cause: degrees were read as radians.</source>
<translation>位姿之间机械臂转了 {arm:.0f}°，靶标却转了 {board:.0f}°。可能原因：把角度当成了弧度。</translation>
</message>
<message>
<source>Beyond that centre.</source>
<translation>超出该中心的长度。</translation>
</message>
<message>
<source>Bisect</source>
<translation>二分</translation>
</message>
<message>
<source>Blue</source>
<translation>蓝</translation>
</message>
<message>
<source>Board</source>
<translation>标定板</translation>
</message>
<message>
<source>Board half-turned</source>
<translation>标定板转了半圈</translation>
</message>
<message>
<source>Box loss</source>
<translation>边框损失</translation>
</message>
<message>
<source>Box {width:.0f} × {height:.0f} px</source>
<translation>框 {width:.0f} × {height:.0f} px</translation>
</message>
<message>
<source>Boxes that are left out, as the file marks them to be ignored: {count}.</source>
<translation>{count} 个框在文件中被标为忽略，已略过。</translation>
</message>
<message>
<source>Brightness</source>
<translation>亮度</translation>
</message>
<message>
<source>Bring the board into the shaded parts of the picture.</source>
<translation>请把标定板移到画面中的阴影区域。</translation>
</message>
<message>
<source>Bring the whole board into view, and take the first sample.</source>
<translation>请让整块标定板进入视野，然后采集第一个样本。</translation>
</message>
<message>
<source>Budget</source>
<translation>限额</translation>
</message>
<message>
<source>CSV table…</source>
<translation>CSV 表格…</translation>
</message>
<message>
<source>Calibrate</source>
<translation>标定</translation>
</message>
<message>
<source>Calibration</source>
<translation>标定</translation>
</message>
<message>
<source>Calibration is running.</source>
<translation>标定正在进行。</translation>
</message>
<message>
<source>Calibration v{number} is in use. Prove it with a touch test.</source>
<translation>标定 v{number} 已启用。请用对点测试加以验证。</translation>
</message>
<message>
<source>Calibration {name}</source>
<translation>标定 {name}</translation>
</message>
<message>
<source>Calibration {name} is for {camera} and {arm}, in its own mounting, so it is not used.</source>
<translation>标定 {name} 属于 {camera} 和 {arm} 及其当时的安装方式，因此未被使用。</translation>
</message>
<message>
<source>Calibration {number} in {file} is damaged.</source>
<translation>{file} 中的标定 {number} 已损坏。</translation>
</message>
<message>
<source>Camera</source>
<translation>相机</translation>
</message>
<message>
<source>Camera delay</source>
<translation>相机延迟</translation>
</message>
<message>
<source>Camera live</source>
<translation>相机在线</translation>
</message>
<message>
<source>Camera lost</source>
<translation>相机断开</translation>
</message>
<message>
<source>Camera off</source>
<translation>相机已关闭</translation>
</message>
<message>
<source>Camera starting</source>
<translation>相机启动中</translation>
</message>
<message>
<source>Camera {camera} sends no frames. Check its cable; it will reconnect.</source>
<translation>相机 {camera} 没有传来图像。请检查线缆，程序会自动重连。</translation>
</message>
<message>
<source>Camera {name}</source>
<translation>相机 {name}</translation>
</message>
<message>
<source>Camera's place</source>
<translation>相机位置</translation>
</message>
<message>
<source>Cancel</source>
<translation>取消</translation>
</message>
<message>
<source>Cancel, or select nothing</source>
<translation>取消操作或取消选择</translation>
</message>
<message>
<source>Cancelled.</source>
<translation>已取消。</translation>
</message>
<message>
<source>Cancelled. The lamp and the camera are put back.</source>
<translation>已取消。补光灯和相机已恢复原状。</translation>
</message>
<message>
<source>Cannot open camera {camera}. Check that it is connected and not in use.</source>
<translation>无法打开相机 {camera}。请确认它已连接且未被占用。</translation>
</message>
<message>
<source>Canopy</source>
<translation>冠层</translation>
</message>
<message>
<source>Cause</source>
<translation>原因</translation>
</message>
<message>
<source>ChArUco</source>
<translation>ChArUco</translation>
</message>
<message>
<source>Change the board</source>
<translation>更换标定板</translation>
</message>
<message>
<source>Check by moving</source>
<translation>运动检查</translation>
</message>
<message>
<source>Check that neither the camera nor the target slipped, and that the arm was still.</source>
<translation>请确认相机和靶标均未松动，且机械臂当时处于静止。</translation>
</message>
<message>
<source>Checking that the fruit has gone.</source>
<translation>正在确认果实已摘下。</translation>
</message>
<message>
<source>Checking the backup…</source>
<translation>正在检查备份…</translation>
</message>
<message>
<source>Checking the photos</source>
<translation>正在检查照片</translation>
</message>
<message>
<source>Checking…</source>
<translation>正在检查…</translation>
</message>
<message>
<source>Chessboard</source>
<translation>棋盘格</translation>
</message>
<message>
<source>Choose a folder</source>
<translation>选择文件夹</translation>
</message>
<message>
<source>Choose a joint</source>
<translation>选择关键点</translation>
</message>
<message>
<source>Choose a labelled folder</source>
<translation>选择已标注的文件夹</translation>
</message>
<message>
<source>Choose a model first.</source>
<translation>请先选择模型。</translation>
</message>
<message>
<source>Choose from: {names}.</source>
<translation>可选：{names}。</translation>
</message>
<message>
<source>Choose labelled data first.</source>
<translation>请先选择已标注的数据。</translation>
</message>
<message>
<source>Choose labelled data on the right and press Score, to see where a model errs.</source>
<translation>在右侧选择已标注的数据并按“评估”，即可查看模型错在哪里。</translation>
</message>
<message>
<source>Choose labelled data to compare the models on, then press Score.</source>
<translation>请选择用于对比模型的已标注数据，再按“评估”。</translation>
</message>
<message>
<source>Choose one to open it in the Label page.</source>
<translation>选择一项即可在“标注”页打开。</translation>
</message>
<message>
<source>Choose the class</source>
<translation>选择类别</translation>
</message>
<message>
<source>Choose the days</source>
<translation>选择日期</translation>
</message>
<message>
<source>Choose your lamp in Rig settings.</source>
<translation>请在“设备设置”中选择补光灯。</translation>
</message>
<message>
<source>Chosen days…</source>
<translation>自选日期…</translation>
</message>
<message>
<source>Class</source>
<translation>类别</translation>
</message>
<message>
<source>Class {number} needs a name. Only the last can go, and only if unused.</source>
<translation>类别 {number} 需要名称。只有最后一个类别在未使用时才能删除。</translation>
</message>
<message>
<source>Classes</source>
<translation>类别</translation>
</message>
<message>
<source>Classes and skeletons</source>
<translation>类别与骨架</translation>
</message>
<message>
<source>Classes that no data.yaml or classes.txt names, so they go by their numbers: {count}.</source>
<translation>{count} 个类别在 data.yaml 或 classes.txt 中没有名称，改用编号。</translation>
</message>
<message>
<source>Classes: type another name to rename or merge one, or clear it to leave it out.</source>
<translation>类别：输入其他名称可改名或合并，清空则不导入。</translation>
</message>
<message>
<source>Clear the regions</source>
<translation>清除区域</translation>
</message>
<message>
<source>Clearance</source>
<translation>间隙</translation>
</message>
<message>
<source>Clearances</source>
<translation>安全距离</translation>
</message>
<message>
<source>Click</source>
<translation>点击</translation>
</message>
<message>
<source>Click a corner first.</source>
<translation>请先点击一个角点。</translation>
</message>
<message>
<source>Click a fruit in the picture to choose it.</source>
<translation>点击画面中的果实即可选中。</translation>
</message>
<message>
<source>Click an object, or press Tab, to select it.</source>
<translation>点击目标或按 Tab 即可选中。</translation>
</message>
<message>
<source>Click the opposite corner.</source>
<translation>请点击对角。</translation>
</message>
<message>
<source>Click to place {joint}.</source>
<translation>点击以放置 {joint}。</translation>
</message>
<message>
<source>Click {joint}. Right-click if it is occluded, X if absent, Esc to cancel.</source>
<translation>请点击 {joint}。被遮挡则右击，不存在则按 X，按 Esc 取消。</translation>
</message>
<message>
<source>Clipped</source>
<translation>过曝</translation>
</message>
<message>
<source>Close</source>
<translation>关闭</translation>
</message>
<message>
<source>Close the comparison</source>
<translation>关闭对比</translation>
</message>
<message>
<source>Close the dialog first.</source>
<translation>请先关闭对话框。</translation>
</message>
<message>
<source>Closing time</source>
<translation>闭合时间</translation>
</message>
<message>
<source>Collect</source>
<translation>采集</translation>
</message>
<message>
<source>Collect automatically</source>
<translation>自动采集</translation>
</message>
<message>
<source>Collect samples</source>
<translation>采集样本</translation>
</message>
<message>
<source>Collect samples, then press Solve.</source>
<translation>请先采集样本，再按“求解”。</translation>
</message>
<message>
<source>Collecting samples…</source>
<translation>正在采集样本…</translation>
</message>
<message>
<source>Collection</source>
<translation>图集</translation>
</message>
<message>
<source>Collision level</source>
<translation>碰撞等级</translation>
</message>
<message>
<source>Colour</source>
<translation>彩色</translation>
</message>
<message>
<source>Compare with</source>
<translation>对比</translation>
</message>
<message>
<source>Compare with white</source>
<translation>与白光对比</translation>
</message>
<message>
<source>Condition</source>
<translation>拍摄条件</translation>
</message>
<message>
<source>Confirmation</source>
<translation>确认</translation>
</message>
<message>
<source>Confusion</source>
<translation>混淆矩阵</translation>
</message>
<message>
<source>Contrast</source>
<translation>对比度</translation>
</message>
<message>
<source>Control cabinet</source>
<translation>控制柜</translation>
</message>
<message>
<source>Copied.</source>
<translation>已复制。</translation>
</message>
<message>
<source>Copy to the next frame</source>
<translation>复制到下一帧</translation>
</message>
<message>
<source>Copy, paste</source>
<translation>复制、粘贴</translation>
</message>
<message>
<source>Correct the outcome if you saw otherwise</source>
<translation>若与实际所见不符，可更正结果</translation>
</message>
<message>
<source>Corrected from</source>
<translation>更正前</translation>
</message>
<message>
<source>Corrected from: {outcome}.</source>
<translation>更正前：{outcome}。</translation>
</message>
<message>
<source>Counted from 0.</source>
<translation>从 0 起计。</translation>
</message>
<message>
<source>Crop</source>
<translation>作物</translation>
</message>
<message>
<source>Crowd regions that became single objects: {count}.</source>
<translation>{count} 个群体区域已转为单个目标。</translation>
</message>
<message>
<source>Curves</source>
<translation>曲线</translation>
</message>
<message>
<source>Cut</source>
<translation>剪切</translation>
</message>
<message>
<source>Cut point</source>
<translation>剪切点</translation>
</message>
<message>
<source>Cut tolerance</source>
<translation>剪切容差</translation>
</message>
<message>
<source>Cutter output</source>
<translation>切刀输出</translation>
</message>
<message>
<source>Cutting time</source>
<translation>剪切时间</translation>
</message>
<message>
<source>Cycle</source>
<translation>周期</translation>
</message>
<message>
<source>Cycle time</source>
<translation>采摘周期</translation>
</message>
<message>
<source>Cycle, s</source>
<translation>周期（s）</translation>
</message>
<message>
<source>Dark or light</source>
<translation>深色或浅色</translation>
</message>
<message>
<source>Darker, brighter</source>
<translation>调暗、调亮</translation>
</message>
<message>
<source>Data</source>
<translation>数据</translation>
</message>
<message>
<source>Daylight drowns the lamp. Switch the simulator to night.</source>
<translation>日光盖过了补光。请把仿真器切换到夜间。</translation>
</message>
<message>
<source>Daylight drowns the lamp. Wait until it is darker, or move the lamp closer.</source>
<translation>日光盖过了补光。请等天色更暗，或把灯移近。</translation>
</message>
<message>
<source>DeepSORT's appearance net. It learns from labelled tracks, and finds no fruit itself.</source>
<translation>DeepSORT 的外观特征网络。它从已标注的轨迹中学习，本身不检测果实。</translation>
</message>
<message>
<source>Delay</source>
<translation>延迟</translation>
</message>
<message>
<source>Delete</source>
<translation>删除</translation>
</message>
<message>
<source>Delete (Del)</source>
<translation>删除（Del）</translation>
</message>
<message>
<source>Delete a preset</source>
<translation>删除预设</translation>
</message>
<message>
<source>Delete the collection?</source>
<translation>删除图集？</translation>
</message>
<message>
<source>Delete the collection…</source>
<translation>删除图集…</translation>
</message>
<message>
<source>Delete this model?</source>
<translation>删除此模型？</translation>
</message>
<message>
<source>Delete this preset</source>
<translation>删除此预设</translation>
</message>
<message>
<source>Delete {name} ({rgb})?</source>
<translation>删除 {name}（{rgb}）？</translation>
</message>
<message>
<source>Deleted {model}.</source>
<translation>已删除 {model}。</translation>
</message>
<message>
<source>Dense foliage is in the way.</source>
<translation>有浓密枝叶挡路。</translation>
</message>
<message>
<source>Depth</source>
<translation>深度</translation>
</message>
<message>
<source>Depth gate</source>
<translation>深度范围</translation>
</message>
<message>
<source>Detecting</source>
<translation>正在检测</translation>
</message>
<message>
<source>Devices</source>
<translation>硬件</translation>
</message>
<message>
<source>Dial the lamp to {rgb}.</source>
<translation>请把补光灯调到 {rgb}。</translation>
</message>
<message>
<source>Dictionary</source>
<translation>字典</translation>
</message>
<message>
<source>Dimmer channel</source>
<translation>总调光通道</translation>
</message>
<message>
<source>Disable</source>
<translation>去使能</translation>
</message>
<message>
<source>Disagrees</source>
<translation>不符</translation>
</message>
<message>
<source>Discard</source>
<translation>丢弃</translation>
</message>
<message>
<source>Discard all</source>
<translation>全部丢弃</translation>
</message>
<message>
<source>Discard in every image</source>
<translation>丢弃所有图像的候选</translation>
</message>
<message>
<source>Discard this run?</source>
<translation>丢弃此训练任务？</translation>
</message>
<message>
<source>Discarding proposals…</source>
<translation>正在丢弃候选…</translation>
</message>
<message>
<source>Disk space for snapshots</source>
<translation>快照的磁盘空间</translation>
</message>
<message>
<source>Dismiss</source>
<translation>关闭提示</translation>
</message>
<message>
<source>Distance</source>
<translation>距离</translation>
</message>
<message>
<source>Distance over red and blue</source>
<translation>颜色距离随红、蓝的分布</translation>
</message>
<message>
<source>Do this only after dry runs, and with no one within the arm's reach.</source>
<translation>请务必先做空运行，并确保机械臂可达范围内无人。</translation>
</message>
<message>
<source>Does not fit</source>
<translation>与其余不符</translation>
</message>
<message>
<source>Drag</source>
<translation>拖动</translation>
</message>
<message>
<source>Drag a box around each {name}. Space finishes the image.</source>
<translation>拖动框出每个 {name}。按空格完成此图像。</translation>
</message>
<message>
<source>Drag from {first} to {last}, or click each joint. Space finishes the image.</source>
<translation>从 {first} 拖到 {last}，或逐个点击关键点。按空格完成此图像。</translation>
</message>
<message>
<source>Drag to look from another side. Double-click to go back.</source>
<translation>拖动可转换视角，双击复原。</translation>
</message>
<message>
<source>Drag to move the joint. Q: occluded. X: absent. Hold Shift to draw over it.</source>
<translation>拖动可移动关键点。Q：被遮挡。X：不存在。按住 Shift 可在其上绘制。</translation>
</message>
<message>
<source>Drag to pan (or use the right button)</source>
<translation>拖动平移（也可用右键）</translation>
</message>
<message>
<source>Draw</source>
<translation>绘制</translation>
</message>
<message>
<source>Draw back</source>
<translation>退回</translation>
</message>
<message>
<source>Draw fruit</source>
<translation>框选果实</translation>
</message>
<message>
<source>Draw leaf</source>
<translation>框选叶片</translation>
</message>
<message>
<source>Draw over other objects</source>
<translation>在其他目标上绘制</translation>
</message>
<message>
<source>Drawing back…</source>
<translation>正在退回…</translation>
</message>
<message>
<source>Drop</source>
<translation>放果</translation>
</message>
<message>
<source>Dry run</source>
<translation>空运行</translation>
</message>
<message>
<source>Dry run: the tool stopped short of the fruit.</source>
<translation>空运行：工具已停在果实前方。</translation>
</message>
<message>
<source>Duplicate</source>
<translation>创建副本</translation>
</message>
<message>
<source>Duplicate (Ctrl+D)</source>
<translation>创建副本（Ctrl+D）</translation>
</message>
<message>
<source>Each joint</source>
<translation>各关节</translation>
</message>
<message>
<source>Each joint in turn; right-click if occluded</source>
<translation>依次标出关键点；被遮挡则右击</translation>
</message>
<message>
<source>Each of a box's low limits must be below its high limit.</source>
<translation>区域的各项下限必须小于对应的上限。</translation>
</message>
<message>
<source>Each photo clips the fruit or leaves it too dark. {advice}</source>
<translation>每张照片中的果实不是过曝就是太暗。{advice}</translation>
</message>
<message>
<source>Each photograph of a search is listed here.</source>
<translation>搜索时拍摄的每张照片都会列在这里。</translation>
</message>
<message>
<source>Each sample against the fit of the others</source>
<translation>各样本相对于其余样本拟合结果的误差</translation>
</message>
<message>
<source>Earlier warnings: {count}.</source>
<translation>此前还有 {count} 条警告。</translation>
</message>
<message>
<source>Edit</source>
<translation>编辑</translation>
</message>
<message>
<source>Enable</source>
<translation>使能</translation>
</message>
<message>
<source>Enable the arm first.</source>
<translation>请先使能机械臂。</translation>
</message>
<message>
<source>Enable the arm?</source>
<translation>使能机械臂？</translation>
</message>
<message>
<source>Enclose it</source>
<translation>包络抓取</translation>
</message>
<message>
<source>End Auto</source>
<translation>结束自动</translation>
</message>
<message>
<source>End recording</source>
<translation>结束录制</translation>
</message>
<message>
<source>Enter accepts this proposal, Del rejects it, and Shift+Enter accepts them all.</source>
<translation>Enter 接受此候选，Del 拒绝，Shift+Enter 全部接受。</translation>
</message>
<message>
<source>Error (mm)</source>
<translation>误差（mm）</translation>
</message>
<message>
<source>Error, mm</source>
<translation>误差（mm）</translation>
</message>
<message>
<source>Every edit is saved as you make it, and no photo is ever changed.</source>
<translation>每次编辑都会立即保存，照片本身绝不会被改动。</translation>
</message>
<message>
<source>Every edit is saved as you make it.</source>
<translation>每次编辑都会立即保存。</translation>
</message>
<message>
<source>Every fruit</source>
<translation>全部果实</translation>
</message>
<message>
<source>Every image is finished.</source>
<translation>所有图像均已完成。</translation>
</message>
<message>
<source>Every link stays inside this box</source>
<translation>所有连杆都不得越出此区域</translation>
</message>
<message>
<source>Every path is checked with these rods. They must enclose all that the flange carries.</source>
<translation>每条路径都用这些包络杆做碰撞检查。它们必须包住法兰上的所有部件。</translation>
</message>
<message>
<source>Every pick is kept here, with its snapshot, its prediction and its timings.</source>
<translation>每次采摘都会连同快照、预测和耗时保存在这里。</translation>
</message>
<message>
<source>Examining the installation…</source>
<translation>正在检查安装情况…</translation>
</message>
<message>
<source>Export</source>
<translation>导出</translation>
</message>
<message>
<source>Export ONNX</source>
<translation>导出 ONNX</translation>
</message>
<message>
<source>Export as CSV</source>
<translation>导出为 CSV</translation>
</message>
<message>
<source>Export labels</source>
<translation>导出标注</translation>
</message>
<message>
<source>Export the calibration</source>
<translation>导出标定</translation>
</message>
<message>
<source>Export the model</source>
<translation>导出模型</translation>
</message>
<message>
<source>Export the report</source>
<translation>导出报告</translation>
</message>
<message>
<source>Export to a new folder in</source>
<translation>选择位置，在其中新建导出文件夹</translation>
</message>
<message>
<source>Exported to {file}.</source>
<translation>已导出到 {file}。</translation>
</message>
<message>
<source>Exporting and scoring</source>
<translation>正在导出并评估</translation>
</message>
<message>
<source>Exporting…</source>
<translation>正在导出…</translation>
</message>
<message>
<source>Export…</source>
<translation>导出…</translation>
</message>
<message>
<source>Exposure and white balance are set under white light, and then held.</source>
<translation>在白光下设定曝光和白平衡，然后保持不变。</translation>
</message>
<message>
<source>Extracting frames…</source>
<translation>正在抽取视频帧…</translation>
</message>
<message>
<source>Factory file</source>
<translation>出厂标定文件</translation>
</message>
<message>
<source>Facts</source>
<translation>详情</translation>
</message>
<message>
<source>Failed</source>
<translation>失败</translation>
</message>
<message>
<source>Failure causes</source>
<translation>失败原因</translation>
</message>
<message>
<source>Failures</source>
<translation>失败情况</translation>
</message>
<message>
<source>False alarms</source>
<translation>误检</translation>
</message>
<message>
<source>Fence</source>
<translation>安全围栏</translation>
</message>
<message>
<source>Files of type:</source>
<translation>文件类型：</translation>
</message>
<message>
<source>Fills in once a swinging fruit has settled.</source>
<translation>摆动的果实静止后即会显示。</translation>
</message>
<message>
<source>Find a colour first.</source>
<translation>请先寻找颜色。</translation>
</message>
<message>
<source>Find a colour on the Light page, and save it.</source>
<translation>请在“补光”页找到颜色并保存。</translation>
</message>
<message>
<source>Find moved images…</source>
<translation>查找已移动的图像…</translation>
</message>
<message>
<source>Find the colour</source>
<translation>寻找最佳颜色</translation>
</message>
<message>
<source>Find the folder…</source>
<translation>查找文件夹…</translation>
</message>
<message>
<source>Finding the board</source>
<translation>正在查找标定板</translation>
</message>
<message>
<source>Finds: {classes}.</source>
<translation>可检测：{classes}。</translation>
</message>
<message>
<source>Finger reach</source>
<translation>夹指伸出量</translation>
</message>
<message>
<source>Finger width</source>
<translation>夹指宽度</translation>
</message>
<message>
<source>Fingertip gap</source>
<translation>指尖间距</translation>
</message>
<message>
<source>Finish</source>
<translation>完成</translation>
</message>
<message>
<source>Finish, and go on</source>
<translation>完成并继续</translation>
</message>
<message>
<source>Finished</source>
<translation>已完成</translation>
</message>
<message>
<source>Finished images ({count:,})</source>
<translation>已完成的图像（{count:,}）</translation>
</message>
<message>
<source>Finished, empty</source>
<translation>已完成，无目标</translation>
</message>
<message>
<source>Finished, {count}</source>
<translation>已完成，{count} 个</translation>
</message>
<message>
<source>Fit to the view</source>
<translation>适应窗口</translation>
</message>
<message>
<source>Fixed</source>
<translation>固定（眼在手外）</translation>
</message>
<message>
<source>Flange {axis}</source>
<translation>法兰 {axis}</translation>
</message>
<message>
<source>Follow</source>
<translation>跟踪数量</translation>
</message>
<message>
<source>Following the fruit through the video…</source>
<translation>正在视频中跟踪果实…</translation>
</message>
<message>
<source>For a weak computer: YOLOv3-tiny on MobileNetV3.</source>
<translation>用于低算力电脑：基于 MobileNetV3 的 YOLOv3-tiny。</translation>
</message>
<message>
<source>For apples in any weather: Ghost bottlenecks and dense pooling.</source>
<translation>用于各种天气下的苹果：Ghost 瓶颈层和密集池化。</translation>
</message>
<message>
<source>For citrus at night: a weighted neck, transformers and a head for small fruit.</source>
<translation>用于夜间柑橘：加权颈部网络、Transformer 和小目标检测头。</translation>
</message>
<message>
<source>For daylily buds: RepVGG with length and angle anchors, and four joints.</source>
<translation>用于黄花菜花蕾：RepVGG，带长度和角度锚框，四个关键点。</translation>
</message>
<message>
<source>For swinging citrus: adds attention, and tells clear fruit from occluded.</source>
<translation>用于摆动的柑橘：加入注意力机制，并区分有无遮挡。</translation>
</message>
<message>
<source>Format</source>
<translation>格式</translation>
</message>
<message>
<source>Frame (ms)</source>
<translation>每帧（ms）</translation>
</message>
<message>
<source>Frame {number} of {video}</source>
<translation>{video} 的第 {number} 帧</translation>
</message>
<message>
<source>Frames are dropped for this long after a change.</source>
<translation>换色后这段时间内的图像会被丢弃。</translation>
</message>
<message>
<source>From</source>
<translation>从</translation>
</message>
<message>
<source>From exposure to arrival.</source>
<translation>从曝光到收到图像的时间。</translation>
</message>
<message>
<source>From rest, mm</source>
<translation>偏离静止点（mm）</translation>
</message>
<message>
<source>From the cut to the tip.</source>
<translation>从剪切点到尖端。</translation>
</message>
<message>
<source>From the field: {crop}</source>
<translation>来自现场：{crop}</translation>
</message>
<message>
<source>From the folder</source>
<translation>来自文件夹</translation>
</message>
<message>
<source>From the middle of the arm's base, with z up and x towards the tree. Nothing moves without a fence.</source>
<translation>以机械臂基座中心为原点，z 向上，x 指向果树。未设围栏时机械臂不会运动。</translation>
</message>
<message>
<source>Fruit</source>
<translation>果实</translation>
</message>
<message>
<source>Fruit #{id}, after a swing of {swing:.0f} mm.</source>
<translation>果实 #{id}，摆幅 {swing:.0f} mm。</translation>
</message>
<message>
<source>Fruit #{id}, after a swing of {swing:.0f} mm. It never settled, so its rest point is an estimate.</source>
<translation>果实 #{id}，摆幅 {swing:.0f} mm。它始终未静止，静止点为估计值。</translation>
</message>
<message>
<source>Fruit diameter</source>
<translation>果实直径</translation>
</message>
<message>
<source>Fruit height</source>
<translation>果实高度</translation>
</message>
<message>
<source>Fruit input</source>
<translation>有果信号</translation>
</message>
<message>
<source>Fruit is held</source>
<translation>判为有果</translation>
</message>
<message>
<source>Fruit nearer or further is never a target.</source>
<translation>更近或更远的果实不会成为目标。</translation>
</message>
<message>
<source>Fruit of this size does not fit the gripper's opening.</source>
<translation>此尺寸的果实超出了夹爪的开口。</translation>
</message>
<message>
<source>Fruit sways</source>
<translation>果实会摆动</translation>
</message>
<message>
<source>Fruit width</source>
<translation>果实宽度</translation>
</message>
<message>
<source>Gathering the labels…</source>
<translation>正在汇集标注…</translation>
</message>
<message>
<source>Give a camera's number, such as 0, or a stream's address, such as rtsp://…</source>
<translation>请输入相机编号（如 0）或视频流地址（如 rtsp://…）</translation>
</message>
<message>
<source>Give a file or a folder, or one of --pdf, --versions, --export, --compare and --use.</source>
<translation>请给出文件或文件夹，或使用 --pdf、--versions、--export、--compare、--use 之一。</translation>
</message>
<message>
<source>Give at least one file.</source>
<translation>请至少给出一个文件。</translation>
</message>
<message>
<source>Give it an identity first.</source>
<translation>请先为它指定跟踪 ID。</translation>
</message>
<message>
<source>Give the ZED's factory .conf file in Rig settings.</source>
<translation>请在“设备设置”中指定 ZED 的出厂 .conf 文件。</translation>
</message>
<message>
<source>Give the ZED's serial number or an SVO file, or leave the field empty.</source>
<translation>请填写 ZED 的序列号或 SVO 文件，也可留空。</translation>
</message>
<message>
<source>Give these tags to every listed image</source>
<translation>将这些标签加到列表中的所有图像</translation>
</message>
<message>
<source>Go to Pick</source>
<translation>前往采摘</translation>
</message>
<message>
<source>Grasp</source>
<translation>抓取方式</translation>
</message>
<message>
<source>Green and blue are the next two.</source>
<translation>其后两个通道为绿、蓝。</translation>
</message>
<message>
<source>Grip</source>
<translation>夹持</translation>
</message>
<message>
<source>Grip output</source>
<translation>夹持输出</translation>
</message>
<message>
<source>Gripper and cutter</source>
<translation>夹爪与切刀</translation>
</message>
<message>
<source>Gripper closed</source>
<translation>夹爪闭合</translation>
</message>
<message>
<source>Gripper closing time</source>
<translation>夹爪闭合时间</translation>
</message>
<message>
<source>Gripper offline</source>
<translation>夹爪离线</translation>
</message>
<message>
<source>Gripper open</source>
<translation>夹爪张开</translation>
</message>
<message>
<source>Gripper opening</source>
<translation>夹爪开口</translation>
</message>
<message>
<source>HSV colour distance</source>
<translation>HSV 颜色距离</translation>
</message>
<message>
<source>HSV cone</source>
<translation>HSV 色锥</translation>
</message>
<message>
<source>HTML page…</source>
<translation>HTML 网页…</translation>
</message>
<message>
<source>Hand-guide</source>
<translation>拖动示教</translation>
</message>
<message>
<source>Has the camera been knocked?</source>
<translation>相机是否被碰歪？</translation>
</message>
<message>
<source>Held-out (mm)</source>
<translation>留出误差（mm）</translation>
</message>
<message>
<source>Held-out error</source>
<translation>留出误差</translation>
</message>
<message>
<source>Held-out error: {error:.2f} mm and {angle:.2f}° RMS over {count} poses.</source>
<translation>留出误差：{count} 个位姿的 RMS 为 {error:.2f} mm、{angle:.2f}°。</translation>
</message>
<message>
<source>Held-out photos: higher is better</source>
<translation>留出照片：越高越好</translation>
</message>
<message>
<source>Hide the labels (H)</source>
<translation>隐藏标注（H）</translation>
</message>
<message>
<source>Hide the labels, loupe</source>
<translation>隐藏标注、放大镜</translation>
</message>
<message>
<source>High cuts.</source>
<translation>高电平时剪切。</translation>
</message>
<message>
<source>Higher is more sensitive.</source>
<translation>越高越灵敏。</translation>
</message>
<message>
<source>History</source>
<translation>历史</translation>
</message>
<message>
<source>Hold a pointed rod in the gripper. Bring its tip onto one fixed point from four or more directions, 30° or more apart, and record each.</source>
<translation>让夹爪夹住一根尖头杆。从至少四个相隔 30° 以上的方向，使杆尖触碰同一个固定点，并逐次记录。</translation>
</message>
<message>
<source>Hold to move</source>
<translation>按住即运动</translation>
</message>
<message>
<source>Holds</source>
<translation>容量</translation>
</message>
<message>
<source>Home</source>
<translation>回原位</translation>
</message>
<message>
<source>Home and look</source>
<translation>原位与观测位</translation>
</message>
<message>
<source>Host name or IP address</source>
<translation>主机名或 IP 地址</translation>
</message>
<message>
<source>Hover again</source>
<translation>再次悬停</translation>
</message>
<message>
<source>How far it lies behind that centre.</source>
<translation>掌面在该中心后方的距离。</translation>
</message>
<message>
<source>How far the tip stands beyond the centre of a held fruit.</source>
<translation>尖端超出所夹果实中心的距离。</translation>
</message>
<message>
<source>Identity</source>
<translation>跟踪 ID</translation>
</message>
<message>
<source>Idle</source>
<translation>空闲</translation>
</message>
<message>
<source>Image</source>
<translation>图像</translation>
</message>
<message>
<source>Images</source>
<translation>图像</translation>
</message>
<message>
<source>Images changed: {count}.</source>
<translation>已修改 {count} 张图像。</translation>
</message>
<message>
<source>Images found again: {found:,}. Still missing: {missing:,}.</source>
<translation>已找回 {found:,} 张图像，仍缺 {missing:,} 张。</translation>
</message>
<message>
<source>Images that are left out, as they have no label file: {count}.</source>
<translation>{count} 张图像没有标注文件，已略过。</translation>
</message>
<message>
<source>Images that are not the size that their labels state, which is ignored: {count}.</source>
<translation>{count} 张图像与标注中记录的尺寸不符，已忽略记录的尺寸。</translation>
</message>
<message>
<source>Images that were resized after labelling, whose labels have been scaled to fit: {count}.</source>
<translation>{count} 张图像在标注后改过尺寸，其标注已相应缩放。</translation>
</message>
<message>
<source>Images that you had labelled too: {count} ({rule}).</source>
<translation>有 {count} 张图像原已有标注（{rule}）。</translation>
</message>
<message>
<source>Import</source>
<translation>导入</translation>
</message>
<message>
<source>Import a folder of labels and images</source>
<translation>导入含标注和图像的文件夹</translation>
</message>
<message>
<source>Import a model</source>
<translation>导入模型</translation>
</message>
<message>
<source>Import an archive or a label file</source>
<translation>导入压缩包或标注文件</translation>
</message>
<message>
<source>Import labels</source>
<translation>导入标注</translation>
</message>
<message>
<source>Imported {model}.</source>
<translation>已导入 {model}。</translation>
</message>
<message>
<source>Imported. Ctrl+Z takes it back.</source>
<translation>已导入。按 Ctrl+Z 可撤销。</translation>
</message>
<message>
<source>Importing…</source>
<translation>正在导入…</translation>
</message>
<message>
<source>In angle</source>
<translation>角度</translation>
</message>
<message>
<source>In the basket</source>
<translation>已入筐</translation>
</message>
<message>
<source>In this box, drag from {first} to {last}, or click each joint. Tab skips it.</source>
<translation>在此框内从 {first} 拖到 {last}，或逐个点击关键点。按 Tab 跳过。</translation>
</message>
<message>
<source>In this image (Shift+Del)</source>
<translation>仅限此图像（Shift+Del）</translation>
</message>
<message>
<source>In this image (Shift+Enter)</source>
<translation>仅限此图像（Shift+Enter）</translation>
</message>
<message>
<source>In use</source>
<translation>使用中</translation>
</message>
<message>
<source>In use, not fit</source>
<translation>使用中，不合格</translation>
</message>
<message>
<source>Indicator circle</source>
<translation>指示圆</translation>
</message>
<message>
<source>Interpolate</source>
<translation>插值</translation>
</message>
<message>
<source>Into</source>
<translation>导入到</translation>
</message>
<message>
<source>It answers, and shows {rgb}.</source>
<translation>有响应，当前颜色为 {rgb}。</translation>
</message>
<message>
<source>It bends unusually. Are its joints in order?</source>
<translation>弯折异常。关键点顺序是否正确？</translation>
</message>
<message>
<source>It fits the gripper in {wait:.1f} s.</source>
<translation>{wait:.1f} s 后可进入夹爪的容许范围。</translation>
</message>
<message>
<source>It grips</source>
<translation>夹紧</translation>
</message>
<message>
<source>It hangs outside the picking region.</source>
<translation>它位于采摘区域之外。</translation>
</message>
<message>
<source>It has been seen too briefly.</source>
<translation>观测时间太短。</translation>
</message>
<message>
<source>It has no joints.</source>
<translation>它没有关键点。</translation>
</message>
<message>
<source>It is being guided by hand.</source>
<translation>正处于拖动示教。</translation>
</message>
<message>
<source>It is in the arm's poses.</source>
<translation>问题出在机械臂位姿中。</translation>
</message>
<message>
<source>It is in the target's poses.</source>
<translation>问题出在靶标位姿中。</translation>
</message>
<message>
<source>It is in use.</source>
<translation>正在使用中。</translation>
</message>
<message>
<source>It is not a rigid transform.</source>
<translation>结果不是刚体变换。</translation>
</message>
<message>
<source>It is out of the arm's reach.</source>
<translation>超出了机械臂的可达范围。</translation>
</message>
<message>
<source>It is outside its limits.</source>
<translation>超出了机械臂的限位。</translation>
</message>
<message>
<source>It is ready.</source>
<translation>已就绪。</translation>
</message>
<message>
<source>It is set</source>
<translation>已调好</translation>
</message>
<message>
<source>It is {depth:.2f} m away; the working distance is {near:.2f} to {far:.2f} m.</source>
<translation>距离为 {depth:.2f} m；工作距离为 {near:.2f} 到 {far:.2f} m。</translation>
</message>
<message>
<source>It may be reversed: it points against the usual way.</source>
<translation>可能标反了：朝向与通常相反。</translation>
</message>
<message>
<source>It may be reversed: its joints are spaced as if from the tip.</source>
<translation>可能标反了：关键点的间距像是从尖端排起的。</translation>
</message>
<message>
<source>It measures {size} mm; this crop is {least} to {most} mm.</source>
<translation>测得尺寸为 {size} mm；该作物应为 {least} 到 {most} mm。</translation>
</message>
<message>
<source>It never settled, so its rest point is estimated from the film's end.</source>
<translation>果实始终未静止，静止点按视频结尾估计。</translation>
</message>
<message>
<source>It replaces this workspace at the next start. The present data is kept under backups.</source>
<translation>下次启动时它将替换此工作区。现有数据会保留在 backups 文件夹中。</translation>
</message>
<message>
<source>It rests on {used} poses, and verifying takes {needed}.</source>
<translation>只用到 {used} 个位姿，验证需要 {needed} 个。</translation>
</message>
<message>
<source>It runs on OpenVINO {version}.</source>
<translation>可在 OpenVINO {version} 上运行。</translation>
</message>
<message>
<source>It seems to be marked twice.</source>
<translation>似乎重复标注了。</translation>
</message>
<message>
<source>It was made on another camera, arm or mounting.</source>
<translation>它是在另一台相机、机械臂或另一种安装方式下做的。</translation>
</message>
<message>
<source>It was measured from the board, to {error:.2f} px RMS.</source>
<translation>由标定板测得，RMS 误差 {error:.2f} px。</translation>
</message>
<message>
<source>It was read as {format}; its {other} files are ignored.</source>
<translation>已按 {format} 格式读取；其中的 {other} 文件被忽略。</translation>
</message>
<message>
<source>It will then move when you ask it to. Check that no one is within its reach, and that the wired emergency stop is at hand.</source>
<translation>使能后机械臂将按指令运动。请确认其可达范围内无人，且硬接线的急停按钮就在手边。</translation>
</message>
<message>
<source>Its aim is uncertain by {doubt:.1f} mm. Add poses that rotate further.</source>
<translation>瞄准点的不确定度达 {doubt:.1f} mm。请增加转角更大的位姿。</translation>
</message>
<message>
<source>Its centre</source>
<translation>负载重心</translation>
</message>
<message>
<source>Its direction could not be measured.</source>
<translation>无法测出其方向。</translation>
</message>
<message>
<source>Its held-out error of {error:.1f} mm is not under {limit:.1f} mm, half the crop's clearance.</source>
<translation>留出误差为 {error:.1f} mm，未低于 {limit:.1f} mm（作物间隙的一半）。</translation>
</message>
<message>
<source>Its offsets move the aim by up to {shift:.1f} mm, more than the crop's clearance of {clearance:.1f} mm. Reduce them, or calibrate again.</source>
<translation>偏移补偿使瞄准点最多移动 {shift:.1f} mm，超过了该作物 {clearance:.1f} mm 的间隙。请减小补偿或重新标定。</translation>
</message>
<message>
<source>Its segments are far from their usual lengths.</source>
<translation>各段长度与通常相差很大。</translation>
</message>
<message>
<source>Its size is far from the usual.</source>
<translation>尺寸与通常相差很大。</translation>
</message>
<message>
<source>Its snapshot is no longer kept.</source>
<translation>快照已不再保留。</translation>
</message>
<message>
<source>JSON (*.json)</source>
<translation>JSON (*.json)</translation>
</message>
<message>
<source>Jaws</source>
<translation>夹爪</translation>
</message>
<message>
<source>Jog</source>
<translation>点动</translation>
</message>
<message>
<source>Jog or guide the arm to the place, then press Teach.</source>
<translation>点动或拖动机械臂到位，再按“示教”。</translation>
</message>
<message>
<source>Jogging</source>
<translation>点动</translation>
</message>
<message>
<source>Joint</source>
<translation>关节</translation>
</message>
<message>
<source>Joints</source>
<translation>关键点</translation>
</message>
<message>
<source>Joints, in order</source>
<translation>关键点（按顺序）</translation>
</message>
<message>
<source>Keep clear of the arm.</source>
<translation>请远离机械臂。</translation>
</message>
<message>
<source>Keep mine</source>
<translation>保留现有标注</translation>
</message>
<message>
<source>Keep the colour that was found</source>
<translation>保存找到的颜色</translation>
</message>
<message>
<source>Keep to this</source>
<translation>应用此限额</translation>
</message>
<message>
<source>Keep-out boxes</source>
<translation>禁入区</translation>
</message>
<message>
<source>Kept from the fence and every box.</source>
<translation>与围栏及各区域保持的距离。</translation>
</message>
<message>
<source>Keys</source>
<translation>快捷键</translation>
</message>
<message>
<source>Kind</source>
<translation>类型</translation>
</message>
<message>
<source>Label</source>
<translation>标注</translation>
</message>
<message>
<source>Label about 50 photos, or choose a labelled folder. Then press Train.</source>
<translation>标注约 50 张照片，或选择已标注的文件夹，然后按“训练”。</translation>
</message>
<message>
<source>Label photos</source>
<translation>标注照片</translation>
</message>
<message>
<source>Label some photos, or choose a labelled folder.</source>
<translation>请标注一些照片，或选择已标注的文件夹。</translation>
</message>
<message>
<source>Label your own</source>
<translation>标注自己的照片</translation>
</message>
<message>
<source>Labelled ↓  Found →</source>
<translation>标注 ↓  检出 →</translation>
</message>
<message>
<source>Labels</source>
<translation>标注数</translation>
</message>
<message>
<source>Lamp</source>
<translation>补光灯</translation>
</message>
<message>
<source>Lamp lost</source>
<translation>补光灯断开</translation>
</message>
<message>
<source>Lamp off</source>
<translation>补光灯已关</translation>
</message>
<message>
<source>Lamp off, automatic exposure</source>
<translation>关灯，自动曝光</translation>
</message>
<message>
<source>Lamp on</source>
<translation>补光灯已开</translation>
</message>
<message>
<source>Lamp preset</source>
<translation>补光预设</translation>
</message>
<message>
<source>Lamp unused</source>
<translation>补光灯未用</translation>
</message>
<message>
<source>Language</source>
<translation>语言</translation>
</message>
<message>
<source>Largest</source>
<translation>最大</translation>
</message>
<message>
<source>Last 12 hours</source>
<translation>最近 12 小时</translation>
</message>
<message>
<source>Last 30 days</source>
<translation>最近 30 天</translation>
</message>
<message>
<source>Last 7 days</source>
<translation>最近 7 天</translation>
</message>
<message>
<source>Latest failures</source>
<translation>最近的失败</translation>
</message>
<message>
<source>Leaf</source>
<translation>叶片</translation>
</message>
<message>
<source>Learning rate</source>
<translation>学习率</translation>
</message>
<message>
<source>Least score</source>
<translation>最低置信度</translation>
</message>
<message>
<source>Left out</source>
<translation>已排除</translation>
</message>
<message>
<source>Left out {name}: {cause} ({error:.1f} mm, {angle:.1f}°).</source>
<translation>已剔除{name}：{cause}（{error:.1f} mm，{angle:.1f}°）。</translation>
</message>
<message>
<source>Left out: {cause}</source>
<translation>已排除：{cause}</translation>
</message>
<message>
<source>Lens: fx, fy, cx, cy {values} px.</source>
<translation>镜头：fx, fy, cx, cy 为 {values} px。</translation>
</message>
<message>
<source>Let the detector mark regions</source>
<translation>由检测器框选区域</translation>
</message>
<message>
<source>Let the real arm pick at {speed:.0f} mm/s?</source>
<translation>允许真实机械臂以 {speed:.0f} mm/s 采摘？</translation>
</message>
<message>
<source>Light</source>
<translation>补光</translation>
</message>
<message>
<source>Light the simulated plant with the lamp alone</source>
<translation>仅用补光灯照亮仿真植株</translation>
</message>
<message>
<source>Likely cause: a quaternion in {meant} order was read as {read}.</source>
<translation>可能原因：把 {meant} 顺序的四元数当成了 {read}。</translation>
</message>
<message>
<source>Likely cause: another Euler order or angle convention; {meant} was read as {read}.</source>
<translation>可能原因：欧拉角顺序或角度约定不同，把 {meant} 当成了 {read}。</translation>
</message>
<message>
<source>Likely cause: metres were read as millimetres.</source>
<translation>可能原因：把米当成了毫米。</translation>
</message>
<message>
<source>Likely cause: millimetres were read as metres.</source>
<translation>可能原因：把毫米当成了米。</translation>
</message>
<message>
<source>Likely cause: radians were read as degrees.</source>
<translation>可能原因：把弧度当成了角度。</translation>
</message>
<message>
<source>Likely cause: the other mounting (a camera on the wrist, eye_in_hand), or inverted poses of the arm or of the target.</source>
<translation>可能原因：实际是另一种安装方式（相机装在腕部，eye_in_hand），或机械臂、靶标的位姿取了逆。</translation>
</message>
<message>
<source>Likely cause: the other mounting (a fixed camera, eye_to_hand), or inverted poses of the arm or of the target.</source>
<translation>可能原因：实际是另一种安装方式（相机固定，eye_to_hand），或机械臂、靶标的位姿取了逆。</translation>
</message>
<message>
<source>Likely cause: the rotations are inverted, or transposed.</source>
<translation>可能原因：旋转取了逆或被转置。</translation>
</message>
<message>
<source>Likely cause: the target's poses are inverted. Give the target in the camera's frame.</source>
<translation>可能原因：靶标位姿取了逆。请给出靶标在相机坐标系中的位姿。</translation>
</message>
<message>
<source>Likely mistakes</source>
<translation>疑似有误</translation>
</message>
<message>
<source>Linear</source>
<translation>线性</translation>
</message>
<message>
<source>Listing the images…</source>
<translation>正在列出图像…</translation>
</message>
<message>
<source>Lock exposure</source>
<translation>锁定曝光</translation>
</message>
<message>
<source>Look closer</source>
<translation>放大识别</translation>
</message>
<message>
<source>Look in:</source>
<translation>位置：</translation>
</message>
<message>
<source>Looking for fruit.</source>
<translation>正在寻找果实。</translation>
</message>
<message>
<source>Looking for models…</source>
<translation>正在查找模型…</translation>
</message>
<message>
<source>Looking…</source>
<translation>正在查找…</translation>
</message>
<message>
<source>Loss</source>
<translation>损失</translation>
</message>
<message>
<source>Loss: lower is better</source>
<translation>损失：越低越好</translation>
</message>
<message>
<source>Loupe (L)</source>
<translation>放大镜（L）</translation>
</message>
<message>
<source>MB</source>
<translation>MB</translation>
</message>
<message>
<source>Made</source>
<translation>标定时间</translation>
</message>
<message>
<source>Made on</source>
<translation>所用设备</translation>
</message>
<message>
<source>Margin</source>
<translation>安全余量</translation>
</message>
<message>
<source>Mark it finished, even if it is empty, and go on (Space)</source>
<translation>标为已完成（没有目标也可以）并继续（空格）</translation>
</message>
<message>
<source>Mark the images as finished</source>
<translation>将图像标为已完成</translation>
</message>
<message>
<source>Marker</source>
<translation>标记边长</translation>
</message>
<message>
<source>Markers are in view, but they do not form a board of {columns} × {rows} squares. Count the squares again, and try columns and rows the other way round.</source>
<translation>能看到标记，但它们构不成 {columns} × {rows} 格的标定板。请重数方格，并试试对调行数和列数。</translation>
</message>
<message>
<source>Mature</source>
<translation>成熟</translation>
</message>
<message>
<source>Measure</source>
<translation>测量</translation>
</message>
<message>
<source>Measure the print across all its squares, and divide: 1% off here is 5 mm off at half a metre.</source>
<translation>请量出打印件全部方格的总长再除以格数：这里差 1%，半米处就差 5 mm。</translation>
</message>
<message>
<source>Measured</source>
<translation>实测</translation>
</message>
<message>
<source>Measuring the delay…</source>
<translation>正在测量延迟…</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Metric</source>
<translation>指标</translation>
</message>
<message>
<source>Midpoint</source>
<translation>中点法</translation>
</message>
<message>
<source>Missed</source>
<translation>未采到</translation>
</message>
<message>
<source>Misses</source>
<translation>漏检</translation>
</message>
<message>
<source>Model</source>
<translation>模型</translation>
</message>
<message>
<source>Model {model}</source>
<translation>模型 {model}</translation>
</message>
<message>
<source>Model {model} finds {classes}, not {crop}. Choose another model.</source>
<translation>模型 {model} 检测的是 {classes}，不是{crop}。请另选模型。</translation>
</message>
<message>
<source>Models</source>
<translation>模型</translation>
</message>
<message>
<source>Models (*.onnx)</source>
<translation>模型 (*.onnx)</translation>
</message>
<message>
<source>More</source>
<translation>更多</translation>
</message>
<message>
<source>More finds smaller targets, but takes longer.</source>
<translation>倍数越大，能找到的目标越小，但耗时更长。</translation>
</message>
<message>
<source>More options</source>
<translation>更多选项</translation>
</message>
<message>
<source>Mount</source>
<translation>安装方式</translation>
</message>
<message>
<source>Move</source>
<translation>移动</translation>
</message>
<message>
<source>Move by hand</source>
<translation>手动操作</translation>
</message>
<message>
<source>Move the arm?</source>
<translation>移动机械臂？</translation>
</message>
<message>
<source>Moving over the corner…</source>
<translation>正在移到角点上方…</translation>
</message>
<message>
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<source>Name it. It starts as a copy of the present crop.</source>
<translation>请为它命名。初始设置复制自当前作物。</translation>
</message>
<message>
<source>Name one board, as in --chessboard 9x6 --square-mm 18.</source>
<translation>请只指定一种标定板，例如 --chessboard 9x6 --square-mm 18。</translation>
</message>
<message>
<source>New crop</source>
<translation>新建作物</translation>
</message>
<message>
<source>New crop…</source>
<translation>新建作物…</translation>
</message>
<message>
<source>New model</source>
<translation>新模型</translation>
</message>
<message>
<source>New plant</source>
<translation>换一株</translation>
</message>
<message>
<source>Newer</source>
<translation>较新</translation>
</message>
<message>
<source>Next frame</source>
<translation>下一帧</translation>
</message>
<message>
<source>Next goes to the least sure image</source>
<translation>下一张跳到最没把握的图像</translation>
</message>
<message>
<source>Next image (D)</source>
<translation>下一张（D）</translation>
</message>
<message>
<source>Next unfinished</source>
<translation>下一张未完成的</translation>
</message>
<message>
<source>Night</source>
<translation>夜间</translation>
</message>
<message>
<source>No ZED is connected. Check its cable; it will reconnect.</source>
<translation>未连接 ZED。请检查线缆，程序会自动重连。</translation>
</message>
<message>
<source>No arm is connected.</source>
<translation>未连接机械臂。</translation>
</message>
<message>
<source>No attempt matches these filters.</source>
<translation>没有符合筛选条件的记录。</translation>
</message>
<message>
<source>No attempts yet</source>
<translation>还没有采摘记录</translation>
</message>
<message>
<source>No board is in view, or its markers are from another dictionary.</source>
<translation>视野中没有标定板，或其标记属于另一个字典。</translation>
</message>
<message>
<source>No calibration has been saved yet. Start under Collect.</source>
<translation>还没有保存过标定。请从“采集”开始。</translation>
</message>
<message>
<source>No calibration is in use.</source>
<translation>当前没有启用的标定。</translation>
</message>
<message>
<source>No controller answers at {address}. Check that it is on, the cable, and the address.</source>
<translation>{address} 没有控制器响应。请检查电源、网线和地址。</translation>
</message>
<message>
<source>No controller emulator answers on port {port}.</source>
<translation>端口 {port} 上没有控制器模拟器响应。</translation>
</message>
<message>
<source>No frame has come from the rig's camera yet.</source>
<translation>设备相机尚未传来图像。</translation>
</message>
<message>
<source>No fruit is within reach.</source>
<translation>可达范围内没有果实。</translation>
</message>
<message>
<source>No fruit that is still to be tried is within reach.</source>
<translation>可达范围内没有尚待尝试的果实。</translation>
</message>
<message>
<source>No fruit was found. Check that the lamp lights the plant, or draw the regions yourself.</source>
<translation>未检出果实。请确认补光灯照到了植株，或手动框选区域。</translation>
</message>
<message>
<source>No image matches the filter.</source>
<translation>没有符合筛选条件的图像。</translation>
</message>
<message>
<source>No images to label yet</source>
<translation>还没有待标注的图像</translation>
</message>
<message>
<source>No labelled photos</source>
<translation>没有已标注的照片</translation>
</message>
<message>
<source>No leaves were found beside the fruit. Draw the leaf region yourself.</source>
<translation>果实旁未找到叶片。请手动框选叶片区域。</translation>
</message>
<message>
<source>No lens fits these views: {error:.1f} px are left. Is the board flat, and the focus fixed?</source>
<translation>没有镜头参数能拟合这些视图：残差 {error:.1f} px。标定板是否平整？对焦是否固定？</translation>
</message>
<message>
<source>No need: every edit is saved</source>
<translation>无需保存：每次编辑都已自动保存</translation>
</message>
<message>
<source>No other model</source>
<translation>不对比</translation>
</message>
<message>
<source>No other model has been used.</source>
<translation>还没有用过其他模型。</translation>
</message>
<message>
<source>No photo has a label. Label some fruit first: 50 photos are a good start.</source>
<translation>照片都还没有标注。请先标注一些果实，建议从 50 张开始。</translation>
</message>
<message>
<source>No picture.</source>
<translation>没有画面。</translation>
</message>
<message>
<source>No presets</source>
<translation>没有预设</translation>
</message>
<message>
<source>No real device is in use.</source>
<translation>未使用任何真实设备。</translation>
</message>
<message>
<source>No regions</source>
<translation>未框选区域</translation>
</message>
<message>
<source>No rig</source>
<translation>无设备</translation>
</message>
<message>
<source>No target</source>
<translation>无目标</translation>
</message>
<message>
<source>No whole chessboard of {columns} × {rows} squares ({across} × {down} inner corners) is in view.</source>
<translation>视野中没有完整的 {columns} × {rows} 格棋盘（{across} × {down} 个内角点）。</translation>
</message>
<message>
<source>No.</source>
<translation>编号</translation>
</message>
<message>
<source>None</source>
<translation>无</translation>
</message>
<message>
<source>None, for round fruit</source>
<translation>圆形果实留空</translation>
</message>
<message>
<source>None. Add posts, the camera, the cabinet.</source>
<translation>暂无。可添加立柱、相机、控制柜等。</translation>
</message>
<message>
<source>None: a plain box</source>
<translation>无：仅矩形框</translation>
</message>
<message>
<source>Not a target</source>
<translation>不可作为目标</translation>
</message>
<message>
<source>Not applied yet. Applying reconnects, and clears Enable.</source>
<translation>尚未应用。应用后会重新连接，并解除使能。</translation>
</message>
<message>
<source>Not calibrated</source>
<translation>未标定</translation>
</message>
<message>
<source>Not finished</source>
<translation>未完成</translation>
</message>
<message>
<source>Not finished after all</source>
<translation>改回未完成</translation>
</message>
<message>
<source>Not finished after all (Shift+Space)</source>
<translation>改回未完成（Shift+空格）</translation>
</message>
<message>
<source>Not fit</source>
<translation>不合格</translation>
</message>
<message>
<source>Not scored yet</source>
<translation>尚未评估</translation>
</message>
<message>
<source>Not taught</source>
<translation>未示教</translation>
</message>
<message>
<source>Not verified</source>
<translation>未通过验证</translation>
</message>
<message>
<source>Not verified. {reason}</source>
<translation>未通过验证。{reason}</translation>
</message>
<message>
<source>Nothing else is ever picked.</source>
<translation>范围之外的一律不采。</translation>
</message>
<message>
<source>Nothing has been changed.</source>
<translation>没有改动。</translation>
</message>
<message>
<source>Nothing has changed.</source>
<translation>没有改动。</translation>
</message>
<message>
<source>Nothing has failed.</source>
<translation>没有失败记录。</translation>
</message>
<message>
<source>Nothing is stopped.</source>
<translation>当前未处于停止状态。</translation>
</message>
<message>
<source>Nothing refused the packet, but Art-Net confirms nothing: try a slider on the Light page.</source>
<translation>数据包未被拒收，但 Art-Net 不作应答：请在“补光”页拖动滑块试一试。</translation>
</message>
<message>
<source>Nothing solved yet</source>
<translation>尚未求解</translation>
</message>
<message>
<source>Nudge by 1 px, or 10 with Shift</source>
<translation>微移 1 px，按住 Shift 为 10 px</translation>
</message>
<message>
<source>Object</source>
<translation>目标</translation>
</message>
<message>
<source>Objects that are left out, as they belong to no listed image: {count}.</source>
<translation>{count} 个目标不属于任何已列出的图像，已略过。</translation>
</message>
<message>
<source>Objects {objects:,} · begun {begun:,} · proposed {proposed:,}</source>
<translation>目标 {objects:,} · 进行中 {begun:,} · 候选 {proposed:,}</translation>
</message>
<message>
<source>Observe</source>
<translation>观测</translation>
</message>
<message>
<source>Occluded</source>
<translation>被遮挡</translation>
</message>
<message>
<source>Occluded (Q, or right-click the joint)</source>
<translation>被遮挡（Q，或右击关键点）</translation>
</message>
<message>
<source>Occluded, or clear again</source>
<translation>切换是否被遮挡</translation>
</message>
<message>
<source>Occlusion</source>
<translation>遮挡</translation>
</message>
<message>
<source>Offset from predicted rest</source>
<translation>相对预测静止点的偏移</translation>
</message>
<message>
<source>Offsets</source>
<translation>偏移补偿</translation>
</message>
<message>
<source>Offsets (mm)</source>
<translation>补偿（mm）</translation>
</message>
<message>
<source>Offsets trim a calibration, and none is in use.</source>
<translation>偏移补偿用于微调标定，而当前没有启用的标定。</translation>
</message>
<message>
<source>Older</source>
<translation>较早</translation>
</message>
<message>
<source>On the Pick page</source>
<translation>“采摘”页所用</translation>
</message>
<message>
<source>On the wrist</source>
<translation>腕部（眼在手上）</translation>
</message>
<message>
<source>One photo is too few, as some must be kept to score on. Label more: 50 are a good start.</source>
<translation>一张照片太少，还需留出一部分用于评估。请多标注一些，建议从 50 张开始。</translation>
</message>
<message>
<source>Only fruit inside it is picked, and a tool inside it backs out first.</source>
<translation>只采摘其中的果实；工具在其中时会先退出。</translation>
</message>
<message>
<source>Only the rig's own camera can guide the arm. Go back to the rig to pick.</source>
<translation>只有设备自己的相机才能引导机械臂。请返回设备相机再采摘。</translation>
</message>
<message>
<source>Only the tool connector has one.</source>
<translation>只有工具端接口才有此项。</translation>
</message>
<message>
<source>Open</source>
<translation>打开</translation>
</message>
<message>
<source>Open a folder</source>
<translation>打开文件夹</translation>
</message>
<message>
<source>Open a folder as a collection…</source>
<translation>打开文件夹作为图集…</translation>
</message>
<message>
<source>Open a folder first.</source>
<translation>请先打开文件夹。</translation>
</message>
<message>
<source>Open a folder of photos</source>
<translation>打开照片文件夹</translation>
</message>
<message>
<source>Open a webcam or stream</source>
<translation>打开摄像头或视频流</translation>
</message>
<message>
<source>Open gripper</source>
<translation>张开夹爪</translation>
</message>
<message>
<source>Open one video or recording at a time.</source>
<translation>一次只能打开一个视频或录像。</translation>
</message>
<message>
<source>Open photos or a video</source>
<translation>打开照片或视频</translation>
</message>
<message>
<source>OpenCV has no lens model with this many coefficients.</source>
<translation>OpenCV 没有这一系数个数的镜头模型。</translation>
</message>
<message>
<source>Opening time</source>
<translation>张开时间</translation>
</message>
<message>
<source>Opening {name}…</source>
<translation>正在打开 {name}…</translation>
</message>
<message>
<source>Opening…</source>
<translation>正在打开…</translation>
</message>
<message>
<source>Other devices</source>
<translation>其他设备</translation>
</message>
<message>
<source>Outcome</source>
<translation>结果</translation>
</message>
<message>
<source>Outlines, lines and turned shapes that became their bounding boxes: {count}.</source>
<translation>{count} 个轮廓、线条或旋转图形已转为外接框。</translation>
</message>
<message>
<source>Over the basket.</source>
<translation>位于果筐上方。</translation>
</message>
<message>
<source>Over time</source>
<translation>分时段统计</translation>
</message>
<message>
<source>Over {used} poses, the error is under {limit:.1f} mm: half the crop's clearance.</source>
<translation>{used} 个位姿的误差低于 {limit:.1f} mm，即作物间隙的一半。</translation>
</message>
<message>
<source>PDF (*.pdf)</source>
<translation>PDF (*.pdf)</translation>
</message>
<message>
<source>Palm</source>
<translation>掌面距离</translation>
</message>
<message>
<source>Password</source>
<translation>密码</translation>
</message>
<message>
<source>Path</source>
<translation>轨迹</translation>
</message>
<message>
<source>Payload</source>
<translation>负载</translation>
</message>
<message>
<source>Photograph</source>
<translation>照片</translation>
</message>
<message>
<source>Photograph {number} of at most {most}</source>
<translation>第 {number} 张，最多 {most} 张</translation>
</message>
<message>
<source>Photographing</source>
<translation>正在拍照</translation>
</message>
<message>
<source>Photographing…</source>
<translation>正在拍照…</translation>
</message>
<message>
<source>Photos</source>
<translation>照片</translation>
</message>
<message>
<source>Photos named by their lamp colour, as in 96_0_220.jpg</source>
<translation>以灯光颜色命名的照片，如 96_0_220.jpg</translation>
</message>
<message>
<source>Photos or a video…</source>
<translation>照片或视频…</translation>
</message>
<message>
<source>Photos passed over: {count}. {first}</source>
<translation>已略过 {count} 张照片。{first}</translation>
</message>
<message>
<source>Photos that were labelled sideways, whose labels have been turned upright: {count}.</source>
<translation>{count} 张照片是侧着标注的，其标注已转正。</translation>
</message>
<message>
<source>Pick</source>
<translation>采摘</translation>
</message>
<message>
<source>PickDesk</source>
<translation>PickDesk</translation>
</message>
<message>
<source>Picked</source>
<translation>已采摘</translation>
</message>
<message>
<source>Picked an hour</source>
<translation>每小时采摘数</translation>
</message>
<message>
<source>Picked, unverified</source>
<translation>已采摘，未确认</translation>
</message>
<message>
<source>Picked, verified by sight</source>
<translation>已采摘，经视觉确认</translation>
</message>
<message>
<source>Picking</source>
<translation>采摘</translation>
</message>
<message>
<source>Pin {pin}</source>
<translation>引脚 {pin}</translation>
</message>
<message>
<source>Plan</source>
<translation>规划</translation>
</message>
<message>
<source>Play or pause</source>
<translation>播放或暂停</translation>
</message>
<message>
<source>Policies</source>
<translation>策略</translation>
</message>
<message>
<source>Policies compared</source>
<translation>策略对比</translation>
</message>
<message>
<source>Policy</source>
<translation>策略</translation>
</message>
<message>
<source>Port</source>
<translation>端口</translation>
</message>
<message>
<source>Port {port} cannot be used ({cause}). Choose another.</source>
<translation>端口 {port} 不可用（{cause}）。请另选一个。</translation>
</message>
<message>
<source>Poses</source>
<translation>位姿</translation>
</message>
<message>
<source>Poses and places</source>
<translation>位姿与区域</translation>
</message>
<message>
<source>Power on</source>
<translation>上电</translation>
</message>
<message>
<source>Power the arm and release its brakes.</source>
<translation>给机械臂上电并松开抱闸。</translation>
</message>
<message>
<source>Powering on…</source>
<translation>正在上电…</translation>
</message>
<message>
<source>Pre-label every listed image that is not finished (Shift+P)</source>
<translation>预标注列表中所有未完成的图像（Shift+P）</translation>
</message>
<message>
<source>Pre-label this image (P)</source>
<translation>预标注此图像（P）</translation>
</message>
<message>
<source>Pre-label this image, or all</source>
<translation>预标注此图像或全部图像</translation>
</message>
<message>
<source>Pre-labelling is done.</source>
<translation>预标注已完成。</translation>
</message>
<message>
<source>Pre-labelling…</source>
<translation>正在预标注…</translation>
</message>
<message>
<source>Precision</source>
<translation>精确率</translation>
</message>
<message>
<source>Predict</source>
<translation>预测</translation>
</message>
<message>
<source>Predicted</source>
<translation>预测值</translation>
</message>
<message>
<source>Predicted at G {green}: violet {low:.0f} to yellow {high:.0f}. Grey is clipped or too dark.</source>
<translation>G 为 {green} 时的预测值：紫色 {low:.0f} 到黄色 {high:.0f}。灰色表示过曝或太暗。</translation>
</message>
<message>
<source>Predicted rest</source>
<translation>预测静止点</translation>
</message>
<message>
<source>Predicts every colour from at most 10 photographs</source>
<translation>最多拍 10 张即可预测所有颜色</translation>
</message>
<message>
<source>Presets</source>
<translation>预设</translation>
</message>
<message>
<source>Press Pick, or click another fruit first.</source>
<translation>请按“采摘”，或先点选其他果实。</translation>
</message>
<message>
<source>Pretrained (downloads)</source>
<translation>预训练（需下载）</translation>
</message>
<message>
<source>Previous frame</source>
<translation>上一帧</translation>
</message>
<message>
<source>Previous image (A)</source>
<translation>上一张（A）</translation>
</message>
<message>
<source>Previous, next</source>
<translation>上一张、下一张</translation>
</message>
<message>
<source>Print it on {sheet} at 100%, check that its ruler is {ruler} mm long, and glue it down flat.</source>
<translation>请用 {sheet} 纸按 100% 比例打印，核对标尺长度为 {ruler} mm，再平整地粘牢。</translation>
</message>
<message>
<source>Probe</source>
<translation>试拍</translation>
</message>
<message>
<source>Problems</source>
<translation>问题</translation>
</message>
<message>
<source>Problems: {count}.</source>
<translation>有 {count} 个问题。</translation>
</message>
<message>
<source>Proposals and video</source>
<translation>候选与视频</translation>
</message>
<message>
<source>Proposals are dashed, and count only once you accept or correct them.</source>
<translation>候选以虚线显示，接受或修正后才算数。</translation>
</message>
<message>
<source>Proposals discarded, as they were not accepted: {count}. Ctrl+Z undoes it.</source>
<translation>已丢弃 {count} 个未接受的候选。按 Ctrl+Z 可撤销。</translation>
</message>
<message>
<source>Proposals: {count}. Enter accepts one, Del rejects it.</source>
<translation>有 {count} 个候选。Enter 接受，Del 拒绝。</translation>
</message>
<message>
<source>Propose</source>
<translation>自动框选</translation>
</message>
<message>
<source>Propose this fruit between the frames where you marked it (I)</source>
<translation>在已标出此果实的帧之间生成候选（I）</translation>
</message>
<message>
<source>Published method</source>
<translation>论文方法</translation>
</message>
<message>
<source>Quick check</source>
<translation>快速检查</translation>
</message>
<message>
<source>Quit</source>
<translation>退出</translation>
</message>
<message>
<source>Quit PickDesk?</source>
<translation>退出 PickDesk？</translation>
</message>
<message>
<source>Radius</source>
<translation>半径</translation>
</message>
<message>
<source>Radius {radius:.1f} mm</source>
<translation>半径 {radius:.1f} mm</translation>
</message>
<message>
<source>Raise the speed</source>
<translation>提高速度</translation>
</message>
<message>
<source>Reading</source>
<translation>正在读取</translation>
</message>
<message>
<source>Reading the labels…</source>
<translation>正在读取标注…</translation>
</message>
<message>
<source>Reading the photos…</source>
<translation>正在读取照片…</translation>
</message>
<message>
<source>Reading the report</source>
<translation>正在读取报告</translation>
</message>
<message>
<source>Ready</source>
<translation>就绪</translation>
</message>
<message>
<source>Ready in {seconds:.1f} s</source>
<translation>{seconds:.1f} s 后就绪</translation>
</message>
<message>
<source>Real</source>
<translation>实机</translation>
</message>
<message>
<source>Real rig</source>
<translation>真实设备</translation>
</message>
<message>
<source>Reason</source>
<translation>原因</translation>
</message>
<message>
<source>Recall</source>
<translation>召回率</translation>
</message>
<message>
<source>Recipe</source>
<translation>方案</translation>
</message>
<message>
<source>Reconnect</source>
<translation>重新连接</translation>
</message>
<message>
<source>Record</source>
<translation>录制</translation>
</message>
<message>
<source>Record an SVO file</source>
<translation>录制 SVO 文件</translation>
</message>
<message>
<source>Record touch</source>
<translation>记录触碰</translation>
</message>
<message>
<source>Recorded to {folder}. Replay it from Source.</source>
<translation>已录制到 {folder}。可从“图像源”回放。</translation>
</message>
<message>
<source>Red</source>
<translation>红</translation>
</message>
<message>
<source>Red channel</source>
<translation>红色通道</translation>
</message>
<message>
<source>Redo</source>
<translation>重做</translation>
</message>
<message>
<source>Redo (Ctrl+Y)</source>
<translation>重做（Ctrl+Y）</translation>
</message>
<message>
<source>Refused</source>
<translation>已拒绝</translation>
</message>
<message>
<source>Rehearsal</source>
<translation>演练</translation>
</message>
<message>
<source>Remove</source>
<translation>移除</translation>
</message>
<message>
<source>Remove all samples</source>
<translation>删除全部样本</translation>
</message>
<message>
<source>Remove all touches</source>
<translation>删除全部触碰</translation>
</message>
<message>
<source>Remove the last sample</source>
<translation>删除上一个样本</translation>
</message>
<message>
<source>Remove the last touch</source>
<translation>删除上一次触碰</translation>
</message>
<message>
<source>Remove them</source>
<translation>删除</translation>
</message>
<message>
<source>Rename</source>
<translation>重命名</translation>
</message>
<message>
<source>Rename the collection</source>
<translation>重命名图集</translation>
</message>
<message>
<source>Rename the collection…</source>
<translation>重命名图集…</translation>
</message>
<message>
<source>Rendering</source>
<translation>正在渲染</translation>
</message>
<message>
<source>Reopen</source>
<translation>重新编辑</translation>
</message>
<message>
<source>Replace mine with theirs</source>
<translation>用导入的标注替换</translation>
</message>
<message>
<source>Replace the controller's</source>
<translation>覆盖控制器中的设置</translation>
</message>
<message>
<source>Report</source>
<translation>报告</translation>
</message>
<message>
<source>Reset</source>
<translation>复位</translation>
</message>
<message>
<source>Reset the view</source>
<translation>重置显示</translation>
</message>
<message>
<source>Rest point</source>
<translation>静止点</translation>
</message>
<message>
<source>Rest x</source>
<translation>静止点 x</translation>
</message>
<message>
<source>Rest y</source>
<translation>静止点 y</translation>
</message>
<message>
<source>Rest z</source>
<translation>静止点 z</translation>
</message>
<message>
<source>Restore</source>
<translation>恢复</translation>
</message>
<message>
<source>Restore a backup</source>
<translation>恢复备份</translation>
</message>
<message>
<source>Restore this backup?</source>
<translation>恢复此备份？</translation>
</message>
<message>
<source>Restore…</source>
<translation>恢复…</translation>
</message>
<message>
<source>Result</source>
<translation>结果</translation>
</message>
<message>
<source>Resume</source>
<translation>继续训练</translation>
</message>
<message>
<source>Retreat</source>
<translation>回撤</translation>
</message>
<message>
<source>Reverse base and tip</source>
<translation>对调基部与尖端</translation>
</message>
<message>
<source>Reverse base and tip (F)</source>
<translation>对调基部与尖端（F）</translation>
</message>
<message>
<source>Revert</source>
<translation>还原</translation>
</message>
<message>
<source>Rig</source>
<translation>设备</translation>
</message>
<message>
<source>Rig settings</source>
<translation>设备设置</translation>
</message>
<message>
<source>Roll back</source>
<translation>回退</translation>
</message>
<message>
<source>Rotate the tool about its {axis} axis (Tool, R{letter}): {missing:.0f}° more are needed.</source>
<translation>请绕工具的 {axis} 轴旋转（工具，R{letter}）：还差 {missing:.0f}°。</translation>
</message>
<message>
<source>Roughly, from the base or the flange. A calibration replaces it.</source>
<translation>相对基座或法兰的大致位置。标定后以标定结果为准。</translation>
</message>
<message>
<source>Round {round}</source>
<translation>第 {round} 轮</translation>
</message>
<message>
<source>Run this model on the Pick page</source>
<translation>在“采摘”页使用此模型</translation>
</message>
<message>
<source>Safety</source>
<translation>安全</translation>
</message>
<message>
<source>Sample</source>
<translation>样本</translation>
</message>
<message>
<source>Samples</source>
<translation>样本</translation>
</message>
<message>
<source>Save</source>
<translation>保存</translation>
</message>
<message>
<source>Save a PDF to print</source>
<translation>保存 PDF 以便打印</translation>
</message>
<message>
<source>Save a preset</source>
<translation>保存预设</translation>
</message>
<message>
<source>Save a shift report</source>
<translation>保存班次报告</translation>
</message>
<message>
<source>Save and use</source>
<translation>保存并使用</translation>
</message>
<message>
<source>Save diagnostics</source>
<translation>保存诊断信息</translation>
</message>
<message>
<source>Save diagnostics…</source>
<translation>保存诊断信息…</translation>
</message>
<message>
<source>Save the board</source>
<translation>保存标定板</translation>
</message>
<message>
<source>Save without using</source>
<translation>仅保存，不使用</translation>
</message>
<message>
<source>Saved as v{number}, and not in use. Add samples to verify it.</source>
<translation>已保存为 v{number}，未启用。请增加样本以通过验证。</translation>
</message>
<message>
<source>Saved {count:,} attempts to {file}.</source>
<translation>已将 {count:,} 条记录保存到 {file}。</translation>
</message>
<message>
<source>Saved {file}.</source>
<translation>已保存 {file}。</translation>
</message>
<message>
<source>Saved {name}. Apply it here or on the Pick page.</source>
<translation>已保存 {name}。可在此处或“采摘”页应用。</translation>
</message>
<message>
<source>Saved {name}. It is offered once the rig has a real camera.</source>
<translation>已保存 {name}。设备接入真实相机后即可选用。</translation>
</message>
<message>
<source>Saved.</source>
<translation>已保存。</translation>
</message>
<message>
<source>Saved. The rig reconnects, so enable the arm again.</source>
<translation>已保存。设备将重新连接，请再次使能机械臂。</translation>
</message>
<message>
<source>Saving…</source>
<translation>正在保存…</translation>
</message>
<message>
<source>Say where the camera is: --mode eye_in_hand or --mode eye_to_hand.</source>
<translation>请指明相机位置：--mode eye_in_hand 或 --mode eye_to_hand。</translation>
</message>
<message>
<source>Score</source>
<translation>评估</translation>
</message>
<message>
<source>Score a model first.</source>
<translation>请先评估模型。</translation>
</message>
<message>
<source>Scores</source>
<translation>指标</translation>
</message>
<message>
<source>Scoring</source>
<translation>正在评估</translation>
</message>
<message>
<source>Scratch</source>
<translation>从零开始</translation>
</message>
<message>
<source>Search</source>
<translation>搜索</translation>
</message>
<message>
<source>Seen in</source>
<translation>已跟踪</translation>
</message>
<message>
<source>Select an object first.</source>
<translation>请先选择目标。</translation>
</message>
<message>
<source>Send to Label</source>
<translation>送去标注</translation>
</message>
<message>
<source>Separate joints with commas, such as P1, P2, P3, P4. A class keeps its number for good.</source>
<translation>关键点之间用逗号分隔，如 P1, P2, P3, P4。类别的编号永不改变。</translation>
</message>
<message>
<source>Set by hand</source>
<translation>手动调节</translation>
</message>
<message>
<source>Set by hand.</source>
<translation>手动调节。</translation>
</message>
<message>
<source>Set the lamp</source>
<translation>请调补光灯</translation>
</message>
<message>
<source>Set the simulated fruit swinging</source>
<translation>让仿真果实摆动起来</translation>
</message>
<message>
<source>Set the workspace fence in Rig settings first.</source>
<translation>请先在“设备设置”中设定安全围栏。</translation>
</message>
<message>
<source>Set-up</source>
<translation>配置</translation>
</message>
<message>
<source>Setting the exposure…</source>
<translation>正在设定曝光…</translation>
</message>
<message>
<source>Setting the lamp…</source>
<translation>正在设置补光灯…</translation>
</message>
<message>
<source>Settings, labels, models, calibrations and history, backed up as one file.</source>
<translation>设置、标注、模型、标定和历史记录，备份为一个文件。</translation>
</message>
<message>
<source>Settling time</source>
<translation>稳定时间</translation>
</message>
<message>
<source>Shake</source>
<translation>摇动</translation>
</message>
<message>
<source>Shape</source>
<translation>外形</translation>
</message>
<message>
<source>Shift report</source>
<translation>班次报告</translation>
</message>
<message>
<source>Shift+drag</source>
<translation>Shift+拖动</translation>
</message>
<message>
<source>Shipped weights</source>
<translation>自带权重</translation>
</message>
<message>
<source>Show</source>
<translation>显示</translation>
</message>
<message>
<source>Show all</source>
<translation>显示全部</translation>
</message>
<message>
<source>Simulated</source>
<translation>仿真</translation>
</message>
<message>
<source>Simulated arm</source>
<translation>仿真机械臂</translation>
</message>
<message>
<source>Simulated rig</source>
<translation>仿真设备</translation>
</message>
<message>
<source>Simulated, or none</source>
<translation>仿真或无</translation>
</message>
<message>
<source>Simulated.</source>
<translation>仿真。</translation>
</message>
<message>
<source>Simulated: picked {picked} of {attempts} in {tries} tries, at {mean_cycle_s:.1f} s a fruit.</source>
<translation>仿真：{attempts} 个果实采得 {picked} 个，共尝试 {tries} 次，每个用时 {mean_cycle_s:.1f} s。</translation>
</message>
<message>
<source>Simulated: {result}</source>
<translation>仿真：{result}</translation>
</message>
<message>
<source>Simulator</source>
<translation>仿真器</translation>
</message>
<message>
<source>Size</source>
<translation>尺寸</translation>
</message>
<message>
<source>Size (MB)</source>
<translation>大小（MB）</translation>
</message>
<message>
<source>Sizes</source>
<translation>尺寸</translation>
</message>
<message>
<source>Skipped</source>
<translation>已跳过</translation>
</message>
<message>
<source>Small and quick, and learns a new crop in minutes. Use this one to pick.</source>
<translation>小而快，几分钟就能学会新作物。采摘请用它。</translation>
</message>
<message>
<source>Smallest</source>
<translation>最小</translation>
</message>
<message>
<source>Snapshots now take {used:,.0f} MB. Past the budget the oldest are deleted; their attempts stay.</source>
<translation>快照现占用 {used:,.0f} MB。超出限额时会删除最早的快照，对应的记录仍会保留。</translation>
</message>
<message>
<source>Solve</source>
<translation>求解</translation>
</message>
<message>
<source>Solving takes {fewest} different poses or more, not {count}.</source>
<translation>求解至少需要 {fewest} 个不同的位姿，现在只有 {count} 个。</translation>
</message>
<message>
<source>Solving…</source>
<translation>正在求解…</translation>
</message>
<message>
<source>Some labels could not be saved yet.</source>
<translation>部分标注尚未能保存。</translation>
</message>
<message>
<source>Some rig settings have not been applied.</source>
<translation>部分设备设置尚未应用。</translation>
</message>
<message>
<source>Something answers at {address}, but not as an AUBO ARCS controller.</source>
<translation>{address} 有响应，但不是 AUBO ARCS 控制器。</translation>
</message>
<message>
<source>Something solid is in the way.</source>
<translation>有硬物挡路。</translation>
</message>
<message>
<source>Something went wrong: {error}. The log has the details.</source>
<translation>出错了：{error}。详情见日志。</translation>
</message>
<message>
<source>Source</source>
<translation>图像源</translation>
</message>
<message>
<source>Speed limits</source>
<translation>限速</translation>
</message>
<message>
<source>Square</source>
<translation>方格边长</translation>
</message>
<message>
<source>Square to its axis</source>
<translation>垂直于其轴线</translation>
</message>
<message>
<source>Squares across</source>
<translation>横向格数</translation>
</message>
<message>
<source>Squares down</source>
<translation>纵向格数</translation>
</message>
<message>
<source>Stale: this is the last frame that came</source>
<translation>画面已过时：这是收到的最后一帧</translation>
</message>
<message>
<source>Stand the board on its own, and click a corner. The tool hovers over it.</source>
<translation>将标定板单独立好，再点击一个角点。工具会悬停在该点上方。</translation>
</message>
<message>
<source>Stand the board on its own, then jog the tool in front of it, pointing at it.</source>
<translation>请将标定板单独立好，再把工具点动到板前并对准它。</translation>
</message>
<message>
<source>Stand-off</source>
<translation>预抓取距离</translation>
</message>
<message>
<source>Start again?</source>
<translation>重新开始？</translation>
</message>
<message>
<source>Start from</source>
<translation>初始权重</translation>
</message>
<message>
<source>Starting</source>
<translation>正在启动</translation>
</message>
<message>
<source>State</source>
<translation>状态</translation>
</message>
<message>
<source>Step</source>
<translation>步数</translation>
</message>
<message>
<source>Step through the objects, marking joints in boxes that have none (Tab)</source>
<translation>逐个查看目标，为还没有关键点的框补标（Tab）</translation>
</message>
<message>
<source>Step {step}: loss {loss:.3f}, mAP50 {score:.1f} on a sample, {left:.0f} s left</source>
<translation>第 {step} 步：损失 {loss:.3f}，抽样 mAP50 {score:.1f}，剩余 {left:.0f} s</translation>
</message>
<message>
<source>Steps</source>
<translation>步数</translation>
</message>
<message>
<source>Stop</source>
<translation>停止</translation>
</message>
<message>
<source>Stop the arm. This does not replace the wired emergency stop.</source>
<translation>停止机械臂。它不能代替硬接线的急停按钮。</translation>
</message>
<message>
<source>Stop was pressed.</source>
<translation>已按下“停止”。</translation>
</message>
<message>
<source>Stopped</source>
<translation>已停止</translation>
</message>
<message>
<source>Success</source>
<translation>成功率</translation>
</message>
<message>
<source>Success rate</source>
<translation>成功率</translation>
</message>
<message>
<source>Success, %</source>
<translation>成功率（%）</translation>
</message>
<message>
<source>Supply</source>
<translation>供电电压</translation>
</message>
<message>
<source>Support</source>
<translation>技术支持</translation>
</message>
<message>
<source>Sway</source>
<translation>摆动跟踪</translation>
</message>
<message>
<source>Swell starts</source>
<translation>膨大起点</translation>
</message>
<message>
<source>Swing</source>
<translation>摆幅</translation>
</message>
<message>
<source>Swinging</source>
<translation>摆动中</translation>
</message>
<message>
<source>Tag</source>
<translation>标签</translation>
</message>
<message>
<source>Tagging…</source>
<translation>正在添加标签…</translation>
</message>
<message>
<source>Take a photo with the camera</source>
<translation>用相机拍照</translation>
</message>
<message>
<source>Take one at each new, still pose</source>
<translation>每到新位姿静止后即采集</translation>
</message>
<message>
<source>Take one frame in</source>
<translation>抽帧间隔</translation>
</message>
<message>
<source>Take sample</source>
<translation>采集一个</translation>
</message>
<message>
<source>Take this image off the list</source>
<translation>将此图像移出列表</translation>
</message>
<message>
<source>Take {count} more, each turned another way.</source>
<translation>请再采集 {count} 个，每次换一个朝向。</translation>
</message>
<message>
<source>Take {fewest} samples or more.</source>
<translation>请至少采集 {fewest} 个样本。</translation>
</message>
<message>
<source>Target</source>
<translation>目标</translation>
</message>
<message>
<source>Teach</source>
<translation>示教</translation>
</message>
<message>
<source>Teach it your orchard</source>
<translation>让模型认识您的果园</translation>
</message>
<message>
<source>Teach the home and drop poses in Rig settings first.</source>
<translation>请先在“设备设置”中示教原位和放果位姿。</translation>
</message>
<message>
<source>Test connection</source>
<translation>测试连接</translation>
</message>
<message>
<source>That collection of labels has been deleted.</source>
<translation>该图集已被删除。</translation>
</message>
<message>
<source>That is enough to solve. More samples make it surer.</source>
<translation>样本已够求解。多采一些会更可靠。</translation>
</message>
<message>
<source>The AUBO SDK is not installed. It needs Python 3.11: pip install pyaubo-sdk==0.24.1</source>
<translation>未安装 AUBO SDK。它需要 Python 3.11：pip install pyaubo-sdk==0.24.1</translation>
</message>
<message>
<source>The GPU has too little free memory for the ZED. Close other programs.</source>
<translation>GPU 可用显存不足，无法运行 ZED。请关闭其他程序。</translation>
</message>
<message>
<source>The Label page is still exporting or pre-labelling.</source>
<translation>“标注”页仍在导出或预标注。</translation>
</message>
<message>
<source>The Pick page now finds {crop} with {model}.</source>
<translation>“采摘”页现在使用 {model} 检测{crop}。</translation>
</message>
<message>
<source>The Predict policy takes the fruit that can be had soonest. The others follow the Count rule.</source>
<translation>“预测”策略选择最快能采到的果实。其他策略选择跟踪帧数最多的果实。</translation>
</message>
<message>
<source>The SVO file is missing or damaged.</source>
<translation>SVO 文件缺失或已损坏。</translation>
</message>
<message>
<source>The ZED SDK is not installed. Install version 5, then run its get_python_api.py.</source>
<translation>未安装 ZED SDK。请安装第 5 版，再运行其中的 get_python_api.py。</translation>
</message>
<message>
<source>The ZED SDK is version {version}. Install version 5.</source>
<translation>ZED SDK 的版本是 {version}。请安装第 5 版。</translation>
</message>
<message>
<source>The ZED SDK needs an NVIDIA GPU. Choose the ZED without the SDK in Rig settings.</source>
<translation>ZED SDK 需要 NVIDIA GPU。请在“设备设置”中选择不使用 SDK 的 ZED。</translation>
</message>
<message>
<source>The ZED cannot record to {file} ({code}).</source>
<translation>ZED 无法录制到 {file}（{code}）。</translation>
</message>
<message>
<source>The ZED is still starting.</source>
<translation>ZED 仍在启动。</translation>
</message>
<message>
<source>The ZED needs a USB 3 port of its own.</source>
<translation>ZED 需要独占一个 USB 3 接口。</translation>
</message>
<message>
<source>The ZED reports {code}. Unplug it and plug it in again.</source>
<translation>ZED 报告 {code}。请拔下后重新插入。</translation>
</message>
<message>
<source>The ZED sends no frames. Check its cable; it will reconnect.</source>
<translation>ZED 没有传来图像。请检查线缆，程序会自动重连。</translation>
</message>
<message>
<source>The ZED's factory calibration file is not in the SDK's settings folder.</source>
<translation>SDK 的 settings 文件夹中没有 ZED 的出厂标定文件。</translation>
</message>
<message>
<source>The arm and the target do not turn by the same angles. Likely cause: the poses are not in the order of the pictures, or their angles follow another convention.</source>
<translation>机械臂与靶标转过的角度不一致。可能原因：位姿与图片的顺序不对应，或角度采用了另一种约定。</translation>
</message>
<message>
<source>The arm did not arrive in time.</source>
<translation>机械臂未按时到位。</translation>
</message>
<message>
<source>The arm does not answer.</source>
<translation>机械臂无响应。</translation>
</message>
<message>
<source>The arm has no room to turn here, or the board leaves the picture. Jog to a freer pose.</source>
<translation>机械臂在此处没有转动空间，或标定板会移出画面。请点动到更开阔的位姿。</translation>
</message>
<message>
<source>The arm has no room to turn here. Jog to a freer pose.</source>
<translation>机械臂在此处没有转动空间。请点动到更开阔的位姿。</translation>
</message>
<message>
<source>The arm is being guided by hand.</source>
<translation>机械臂正处于拖动示教。</translation>
</message>
<message>
<source>The arm is busy.</source>
<translation>机械臂正忙。</translation>
</message>
<message>
<source>The arm is enabled.</source>
<translation>机械臂已使能。</translation>
</message>
<message>
<source>The arm is not enabled.</source>
<translation>机械臂未使能。</translation>
</message>
<message>
<source>The arm is not powered. Press Power on in Rig settings.</source>
<translation>机械臂未上电。请在“设备设置”中点击“上电”。</translation>
</message>
<message>
<source>The arm is powered. Press Reset, then Enable.</source>
<translation>机械臂已上电。请先按“复位”，再按“使能”。</translation>
</message>
<message>
<source>The arm left the path that was checked.</source>
<translation>机械臂偏离了已检查的路径。</translation>
</message>
<message>
<source>The arm refused the move: {reason}</source>
<translation>机械臂拒绝了此次运动：{reason}</translation>
</message>
<message>
<source>The arm stopped short of its goal.</source>
<translation>机械臂未到目标就停下了。</translation>
</message>
<message>
<source>The arm was disabled while in use.</source>
<translation>机械臂在使用中被去使能。</translation>
</message>
<message>
<source>The arm will move at up to 100 mm/s, with its flange within about 250 mm of here. It avoids only the board and what Rig settings describe. Clear that space, and keep Stop at hand.</source>
<translation>机械臂将以最高 100 mm/s 的速度运动，法兰不超出当前位置约 250 mm。它只会避开标定板和“设备设置”中描述的物体。请清空该区域，并随时准备按“停止”。</translation>
</message>
<message>
<source>The arm would enter the keep-out box “{name}”.</source>
<translation>机械臂将进入禁入区“{name}”。</translation>
</message>
<message>
<source>The arm would hit itself.</source>
<translation>机械臂将发生自碰撞。</translation>
</message>
<message>
<source>The arm would hit the basket.</source>
<translation>机械臂将碰到果筐。</translation>
</message>
<message>
<source>The arm would hit the board.</source>
<translation>机械臂将碰到标定板。</translation>
</message>
<message>
<source>The arm would leave the workspace fence.</source>
<translation>机械臂将越出安全围栏。</translation>
</message>
<message>
<source>The arm's poses were read as: {reading}.</source>
<translation>机械臂位姿按以下格式读取：{reading}。</translation>
</message>
<message>
<source>The backup is sound. Quit PickDesk and start it again to finish restoring.</source>
<translation>备份完好。请退出并重新启动 PickDesk 以完成恢复。</translation>
</message>
<message>
<source>The baseline of the published box detectors.</source>
<translation>已发表的各矩形框检测器的基线。</translation>
</message>
<message>
<source>The basket is full. Empty it to go on.</source>
<translation>果筐已满。请清空后继续。</translation>
</message>
<message>
<source>The basket was emptied</source>
<translation>果筐已清空</translation>
</message>
<message>
<source>The best of OpenCV's solvers, {name}, leaves {scatter:.2f} mm.</source>
<translation>OpenCV 求解器中最好的是 {name}，离散度为 {scatter:.2f} mm。</translation>
</message>
<message>
<source>The board has moved. Click a corner again.</source>
<translation>标定板已移动。请重新点击角点。</translation>
</message>
<message>
<source>The board is found, and all is still.</source>
<translation>已找到标定板，画面和机械臂均已静止。</translation>
</message>
<message>
<source>The board is too large for an A0 sheet. Use fewer or smaller squares.</source>
<translation>标定板太大，A0 纸放不下。请减少或缩小方格。</translation>
</message>
<message>
<source>The board's motion could not be followed. Give it more light, and try again.</source>
<translation>无法跟踪标定板的运动。请加强照明后重试。</translation>
</message>
<message>
<source>The calibration samples have not been saved.</source>
<translation>标定样本尚未保存。</translation>
</message>
<message>
<source>The camera gave no picture.</source>
<translation>相机没有给出画面。</translation>
</message>
<message>
<source>The camera has been knocked: its aim is {shift:.1f} mm off. Calibrate again.</source>
<translation>相机已被碰歪：瞄准点偏差 {shift:.1f} mm。请重新标定。</translation>
</message>
<message>
<source>The camera has not moved: its aim agrees to {shift:.1f} mm.</source>
<translation>相机没有移动：瞄准点偏差仅 {shift:.1f} mm。</translation>
</message>
<message>
<source>The camera has sent no frame yet. A ZED's first start can take minutes.</source>
<translation>相机尚未传来图像。ZED 首次启动可能需要几分钟。</translation>
</message>
<message>
<source>The camera in the base frame: x, y, z {place} mm; rx, ry, rz {turn}° (R = Rz Ry Rx).</source>
<translation>相机在基坐标系中：x, y, z 为 {place} mm；rx, ry, rz 为 {turn}°（R = Rz Ry Rx）。</translation>
</message>
<message>
<source>The camera in the flange's frame: x, y, z {place} mm; rx, ry, rz {turn}° (R = Rz Ry Rx).</source>
<translation>相机在法兰坐标系中：x, y, z 为 {place} mm；rx, ry, rz 为 {turn}°（R = Rz Ry Rx）。</translation>
</message>
<message>
<source>The camera is fixed: clamp the board to the tool, facing the camera.</source>
<translation>相机固定（眼在手外）：请把标定板夹在工具上，朝向相机。</translation>
</message>
<message>
<source>The camera is no longer the one that was calibrated.</source>
<translation>当前相机已不是标定时的那台。</translation>
</message>
<message>
<source>The camera is on the wrist: stand the board firmly where the fruit will be.</source>
<translation>相机装在腕部（眼在手上）：请把标定板稳固地立在果实所在的位置。</translation>
</message>
<message>
<source>The camera is real, and the arm is not.</source>
<translation>相机是真实的，机械臂是仿真的。</translation>
</message>
<message>
<source>The camera is starting.</source>
<translation>相机正在启动。</translation>
</message>
<message>
<source>The camera or the board has moved by {shift:.1f} mm. A real arm will not pick until a check passes. Check by moving, or calibrate again.</source>
<translation>相机或标定板移动了 {shift:.1f} mm。检查通过之前，真实机械臂不会采摘。请进行运动检查，或重新标定。</translation>
</message>
<message>
<source>The camera saw no jaws move. Jog the gripper into view, and try again.</source>
<translation>相机没有看到夹爪动作。请把夹爪点动到视野内再试。</translation>
</message>
<message>
<source>The camera sends no frames. Check its cable; it will reconnect.</source>
<translation>相机没有传来图像。请检查线缆，程序会自动重连。</translation>
</message>
<message>
<source>The camera will not lock its exposure and white balance, so it would undo each colour. Use another camera, or a folder of photos taken with manual settings.</source>
<translation>此相机无法锁定曝光和白平衡，会抵消每种灯光颜色。请换一台相机，或使用以手动参数拍摄的照片文件夹。</translation>
</message>
<message>
<source>The camera would be {distance:.1f} m from its mount, which cannot be. Likely cause: inverted poses, or the other mounting.</source>
<translation>相机将距安装位置 {distance:.1f} m，这不可能。可能原因：位姿取了逆，或实际是另一种安装方式。</translation>
</message>
<message>
<source>The camera's frames stopped coming.</source>
<translation>相机图像已中断。</translation>
</message>
<message>
<source>The camera's place is unknown. Calibrate it on the Calibrate page.</source>
<translation>相机位置未知。请在“标定”页进行手眼标定。</translation>
</message>
<message>
<source>The centre of a held fruit, from the flange. The tool goes in along its z.</source>
<translation>所夹果实的中心相对于法兰的位置。工具沿自身 z 轴进给。</translation>
</message>
<message>
<source>The check is uncertain by {doubt:.1f} mm, so it proves nothing.</source>
<translation>本次检查的不确定度达 {doubt:.1f} mm，无法得出结论。</translation>
</message>
<message>
<source>The checkpoint is damaged, or its labels or settings have changed. Starting afresh.</source>
<translation>检查点已损坏，或其标注、设置已改变。将从头开始。</translation>
</message>
<message>
<source>The class {name} has no examples to learn from, so it is left out. Label some.</source>
<translation>类别 {name} 没有可供学习的样本，已略过。请标注一些。</translation>
</message>
<message>
<source>The confidence threshold must be from 0 to 1.</source>
<translation>置信度阈值必须在 0 到 1 之间。</translation>
</message>
<message>
<source>The console stopped responding, so the arm was stopped.</source>
<translation>控制台失去响应，机械臂已停止。</translation>
</message>
<message>
<source>The console was closed.</source>
<translation>控制台已关闭。</translation>
</message>
<message>
<source>The controller at {address} refused the login. Check the user and password.</source>
<translation>位于 {address} 的控制器拒绝登录。请检查用户名和密码。</translation>
</message>
<message>
<source>The controller at {address} runs software that this SDK cannot talk to.</source>
<translation>位于 {address} 的控制器所用软件与此 SDK 不兼容。</translation>
</message>
<message>
<source>The controller did not confirm Stop. Use the emergency stop.</source>
<translation>控制器未确认停止。请按下急停按钮。</translation>
</message>
<message>
<source>The controller does not answer.</source>
<translation>控制器无响应。</translation>
</message>
<message>
<source>The controller emulator stands in for the arm.</source>
<translation>由控制器模拟器代替机械臂。</translation>
</message>
<message>
<source>The controller made a protective stop. Clear what the arm touched.</source>
<translation>控制器触发了保护性停止。请移开机械臂碰到的物体。</translation>
</message>
<message>
<source>The controller refused {call}: {cause} (code {code}).</source>
<translation>控制器拒绝了 {call}：{cause}（代码 {code}）。</translation>
</message>
<message>
<source>The controller reports {mode} and {safety}. See the pendant.</source>
<translation>控制器报告 {mode} 和 {safety}。请查看示教器。</translation>
</message>
<message>
<source>The controller sent a reading that is not six numbers.</source>
<translation>控制器发来的读数不是六个数值。</translation>
</message>
<message>
<source>The controller stays in {mode}. See the pendant.</source>
<translation>控制器一直处于 {mode} 状态。请查看示教器。</translation>
</message>
<message>
<source>The controller's IP address</source>
<translation>控制器的 IP 地址</translation>
</message>
<message>
<source>The controller's pose is {gap:.0f} mm from where its own link lengths put the flange, so paths cannot be checked. Check the arm's model and base frame on the pendant.</source>
<translation>控制器报告的位姿与按其连杆长度算出的法兰位置相差 {gap:.0f} mm，无法检查路径。请在示教器上核对机械臂型号和基坐标系。</translation>
</message>
<message>
<source>The controller's tool offset was changed at the pendant.</source>
<translation>控制器的工具偏移已在示教器上被修改。</translation>
</message>
<message>
<source>The count must be from 1 to {limit}.</source>
<translation>数量必须在 1 到 {limit} 之间。</translation>
</message>
<message>
<source>The crop in use, and its model, are chosen on the Pick page.</source>
<translation>当前作物及其模型在“采摘”页选择。</translation>
</message>
<message>
<source>The crop {crop} uses this model.</source>
<translation>作物“{crop}”正在使用此模型。</translation>
</message>
<message>
<source>The cut limits the aim</source>
<translation>瞄准受剪切容差限制</translation>
</message>
<message>
<source>The cut sets the radius: {radius:.1f} mm</source>
<translation>半径由剪切容差决定：{radius:.1f} mm</translation>
</message>
<message>
<source>The cutter fires only at the target.</source>
<translation>切刀只能在目标处动作。</translation>
</message>
<message>
<source>The dashed circle is what the gripper allows. The other holds the rest point.</source>
<translation>虚线圆是夹爪的容许范围，另一个圆是静止点的所在范围。</translation>
</message>
<message>
<source>The detector is not sure enough that this is a fruit.</source>
<translation>检测器没有足够把握认定这是果实。</translation>
</message>
<message>
<source>The diameter must be at least 5 mm, and under {most} mm.</source>
<translation>直径须不小于 5 mm，且小于 {most} mm。</translation>
</message>
<message>
<source>The dictionary has too few markers for this many squares.</source>
<translation>该字典的标记数量不够用于这么多方格。</translation>
</message>
<message>
<source>The dimmer needs a channel of its own, apart from red, green and blue.</source>
<translation>总调光须单独占用一个通道，不能与红、绿、蓝重叠。</translation>
</message>
<message>
<source>The directions are too alike. Tilt the tool by 30° or more, to several sides.</source>
<translation>各方向过于接近。请将工具朝多个方向倾斜 30° 以上。</translation>
</message>
<message>
<source>The disk cannot keep up, so recording to {folder} has stopped.</source>
<translation>磁盘写入跟不上，已停止录制到 {folder}。</translation>
</message>
<message>
<source>The disk is nearly full, so recording to {folder} has stopped.</source>
<translation>磁盘将满，已停止录制到 {folder}。</translation>
</message>
<message>
<source>The disk that holds {file} is full. Free some space and try again.</source>
<translation>{file} 所在的磁盘已满。请腾出空间后重试。</translation>
</message>
<message>
<source>The disk that holds {folder} is full. Free some space and train again.</source>
<translation>{folder} 所在的磁盘已满。请腾出空间后重新训练。</translation>
</message>
<message>
<source>The emergency stop is pressed. Release it, then press Power on in Rig settings.</source>
<translation>急停按钮已按下。请先释放，再在“设备设置”中点击“上电”。</translation>
</message>
<message>
<source>The fast net with joints, for buds or any skeleton of your own.</source>
<translation>带关键点的快速网络，适用于花蕾或自定义骨架。</translation>
</message>
<message>
<source>The flange would be {distance:.3g} m from the arm's base.</source>
<translation>法兰将距机械臂基座 {distance:.3g} m。</translation>
</message>
<message>
<source>The fruit does not fit the gripper.</source>
<translation>果实超出了夹爪的开口。</translation>
</message>
<message>
<source>The fruit is no longer in view.</source>
<translation>果实已不在视野中。</translation>
</message>
<message>
<source>The fruit is still on the tree.</source>
<translation>果实仍在树上。</translation>
</message>
<message>
<source>The fruit is too dark under every colour. Move the lamp closer, or mark nearer fruit.</source>
<translation>在所有颜色下果实都太暗。请把灯移近，或框选更近的果实。</translation>
</message>
<message>
<source>The fruit region is clipped even in the dimmest photograph. Move it off the glare.</source>
<translation>即使在最暗的照片中，果实区域也过曝。请将其移出反光处。</translation>
</message>
<message>
<source>The fruit region is clipped under every colour that is bright enough. Move it off the glare.</source>
<translation>在所有够亮的颜色下，果实区域都过曝。请将其移出反光处。</translation>
</message>
<message>
<source>The fruit region is empty. Draw a box inside a fruit.</source>
<translation>果实区域是空的。请在果实内部画一个框。</translation>
</message>
<message>
<source>The fruit region is empty: the lamp lights nothing there. Draw it again.</source>
<translation>果实区域是空的：补光灯在那里没有照到东西。请重新框选。</translation>
</message>
<message>
<source>The fruit was lost on the way to the basket.</source>
<translation>果实在送往果筐途中掉落。</translation>
</message>
<message>
<source>The goal is not a valid pose.</source>
<translation>目标位姿无效。</translation>
</message>
<message>
<source>The gripper closed on nothing.</source>
<translation>夹爪夹空了。</translation>
</message>
<message>
<source>The gripper is closed. Press Open gripper first.</source>
<translation>夹爪处于闭合状态。请先按“张开夹爪”。</translation>
</message>
<message>
<source>The gripper may hold fruit that is still on the tree. Press Open gripper first.</source>
<translation>夹爪可能夹着仍连在树上的果实。请先按“张开夹爪”。</translation>
</message>
<message>
<source>The gripper, the cutter and the fruit input each need a pin of their own.</source>
<translation>夹爪、切刀和有果信号须各用一个引脚。</translation>
</message>
<message>
<source>The image is off the list, and its file is untouched. Ctrl+Z brings it back.</source>
<translation>图像已移出列表，文件未作改动。按 Ctrl+Z 可恢复。</translation>
</message>
<message>
<source>The installed pyzed is an unrelated package. Run pip uninstall pyzed, then the ZED SDK's get_python_api.py.</source>
<translation>已安装的 pyzed 是无关的同名软件包。请先运行 pip uninstall pyzed，再运行 ZED SDK 的 get_python_api.py。</translation>
</message>
<message>
<source>The jaws were told to close and open. The fruit input said: empty.</source>
<translation>已发出夹爪闭合、张开指令。有果信号显示：无果。</translation>
</message>
<message>
<source>The jaws were told to close and open. The fruit input said: fruit held.</source>
<translation>已发出夹爪闭合、张开指令。有果信号显示：有果。</translation>
</message>
<message>
<source>The jaws were told to close and open. There is no fruit input.</source>
<translation>已发出夹爪闭合、张开指令。未配置有果信号。</translation>
</message>
<message>
<source>The jaws will open and close three times. Take out whatever they hold, and keep clear.</source>
<translation>夹爪将开合三次。请取出其中的物品，并保持距离。</translation>
</message>
<message>
<source>The joint is absent</source>
<translation>关键点不存在</translation>
</message>
<message>
<source>The labels are imported. Edits stay here: train on this collection, or export it.</source>
<translation>标注已导入。编辑只保存在这里：请用此图集训练，或将其导出。</translation>
</message>
<message>
<source>The labels came without images, so they are matched to this collection's by name.</source>
<translation>这些标注不带图像，因此按文件名与本图集的图像匹配。</translation>
</message>
<message>
<source>The lamp at {host} does not answer ({cause}). Check its power, its network and its address.</source>
<translation>位于 {host} 的补光灯无响应（{cause}）。请检查其电源、网络和地址。</translation>
</message>
<message>
<source>The lamp at {host} was sent {rgb}, but reports {shown}. Turn off its playlists.</source>
<translation>已向 {host} 的补光灯发送 {rgb}，但它报告的是 {shown}。请关闭其播放列表。</translation>
</message>
<message>
<source>The lamp is in use.</source>
<translation>补光灯正被占用。</translation>
</message>
<message>
<source>The lamp is in use. Wait, or cancel what is using it.</source>
<translation>补光灯正被占用。请稍候，或取消占用它的操作。</translation>
</message>
<message>
<source>The language cannot change just now. {reason}</source>
<translation>暂时无法切换语言。{reason}</translation>
</message>
<message>
<source>The last check found it {shift:.1f} mm off. Check again, or calibrate again.</source>
<translation>上次检查发现偏差 {shift:.1f} mm。请重新检查或重新标定。</translation>
</message>
<message>
<source>The leaf region is clipped even in the dimmest photograph. Move it off the glare.</source>
<translation>即使在最暗的照片中，叶片区域也过曝。请将其移出反光处。</translation>
</message>
<message>
<source>The leaf region is empty. Draw a box on leaves beside the fruit.</source>
<translation>叶片区域是空的。请在果实旁的叶片上画一个框。</translation>
</message>
<message>
<source>The leaf region is empty: the lamp lights nothing there. Draw it again.</source>
<translation>叶片区域是空的：补光灯在那里没有照到东西。请重新框选。</translation>
</message>
<message>
<source>The light does not settle. Look for a flickering lamp, or movement in the view.</source>
<translation>光照始终不稳定。请检查是否有灯在闪烁，或视野中有物体在动。</translation>
</message>
<message>
<source>The link to the controller at {address} was lost ({detail}). Check its cable.</source>
<translation>与 {address} 控制器的连接已中断（{detail}）。请检查网线。</translation>
</message>
<message>
<source>The model and the tracker propose an identity for each fruit</source>
<translation>由模型和跟踪器为每个果实给出候选 ID</translation>
</message>
<message>
<source>The model finds almost nothing yet. Train it for longer, or check the labels.</source>
<translation>模型目前几乎检不出目标。请延长训练时间，或检查标注。</translation>
</message>
<message>
<source>The model finds nothing new here.</source>
<translation>模型在此没有新的发现。</translation>
</message>
<message>
<source>The model finds {known}, but the labels are of {labelled}. Choose a model that knows them.</source>
<translation>模型检测的是 {known}，而标注的是 {labelled}。请选择能识别这些类别的模型。</translation>
</message>
<message>
<source>The model is {file}.</source>
<translation>模型文件为 {file}。</translation>
</message>
<message>
<source>The model's classes that count as this crop.</source>
<translation>模型中算作此作物的类别。</translation>
</message>
<message>
<source>The model's own</source>
<translation>模型默认值</translation>
</message>
<message>
<source>The near limit must be less than the far limit.</source>
<translation>近端限值必须小于远端限值。</translation>
</message>
<message>
<source>The newest frame is stale. Check the camera.</source>
<translation>最新一帧已过时。请检查相机。</translation>
</message>
<message>
<source>The path of the camera's .conf file</source>
<translation>相机 .conf 文件的路径</translation>
</message>
<message>
<source>The path passes too near a singularity of the arm.</source>
<translation>路径过于靠近机械臂的奇异点。</translation>
</message>
<message>
<source>The photograph under {rgb} broke a limit, against the prediction.</source>
<translation>在 {rgb} 下拍的照片超出了限值，与预测不符。</translation>
</message>
<message>
<source>The photograph under {rgb} disagrees: {seen:.1f}, against {predicted:.1f} predicted.</source>
<translation>在 {rgb} 下拍的照片与预测不符：实测 {seen:.1f}，预测 {predicted:.1f}。</translation>
</message>
<message>
<source>The photographs do not add up as light does. The camera is still adjusting itself, or other light came and went.</source>
<translation>这些照片不符合光的叠加规律。相机仍在自动调节，或有其他光源时有时无。</translation>
</message>
<message>
<source>The photos were lit beforehand.</source>
<translation>照片的光照在拍摄时已确定。</translation>
</message>
<message>
<source>The picker failed.</source>
<translation>采摘程序出错。</translation>
</message>
<message>
<source>The picture does not change with the lamp. The lamp does not answer, or daylight drowns it.</source>
<translation>画面不随补光灯变化。补光灯没有响应，或被日光盖过。</translation>
</message>
<message>
<source>The picture has changed its size. Mark the regions again.</source>
<translation>画面尺寸已改变。请重新框选区域。</translation>
</message>
<message>
<source>The picture never settled. Put something plain and still behind the jaws.</source>
<translation>画面始终不稳定。请在夹爪后方放一块纯色、静止的背景。</translation>
</message>
<message>
<source>The poses are pure translations, which cannot show where the camera is. Add poses that rotate the tool by 20° or more about its X and its Y axis.</source>
<translation>这些位姿只有平移，无法确定相机位置。请增加绕工具 X 轴和 Y 轴旋转 20° 以上的位姿。</translation>
</message>
<message>
<source>The poses do not fit: the target scatters by {error:.0f} mm and {angle:.1f}°. {cause}</source>
<translation>位姿无法拟合：靶标的离散度达 {error:.0f} mm、{angle:.1f}°。{cause}</translation>
</message>
<message>
<source>The poses rotate about one axis only (nearest the flange's {axis}), so the offset along it is unknown. Add poses that rotate the tool by 20° or more about {first} or {second}.</source>
<translation>这些位姿只绕一根轴旋转（接近法兰的 {axis} 轴），沿该轴的偏移无法确定。请增加绕 {first} 或 {second} 轴旋转 20° 以上的位姿。</translation>
</message>
<message>
<source>The pretrained backbone could not be fetched. Connect to the network.</source>
<translation>无法获取预训练骨干网络。请连接网络。</translation>
</message>
<message>
<source>The pretrained backbone could not be fetched. Go online, or start from a model.</source>
<translation>无法获取预训练骨干网络。请联网，或从已有模型开始。</translation>
</message>
<message>
<source>The published search: 45 photographs, with no green</source>
<translation>论文中的搜索方法：拍 45 张，不用绿光</translation>
</message>
<message>
<source>The quick check takes one look, and needs the board exactly where it was for the calibration. If it has been moved since, check by moving.</source>
<translation>快速检查只看一眼，要求标定板与标定时的位置完全一致。若之后移动过，请使用运动检查。</translation>
</message>
<message>
<source>The recipe reid needs at least {tracks} fruit that keep a track id for {frames} frames. Label a video, or render one with --clip-frames.</source>
<translation>reid 方案至少需要 {tracks} 个果实，且各自的跟踪 ID 保持 {frames} 帧。请标注一段视频，或用 --clip-frames 渲染一段。</translation>
</message>
<message>
<source>The recipe reid starts from scratch or pretrained, not from a model.</source>
<translation>reid 方案只能从零或从预训练权重开始，不能从已有模型开始。</translation>
</message>
<message>
<source>The recipe {name} has no pretrained backbone.</source>
<translation>{name} 方案没有预训练骨干网络。</translation>
</message>
<message>
<source>The recipe {name} learns joints, and no label has any. Choose another.</source>
<translation>{name} 方案学习关键点，但标注中没有关键点。请另选方案。</translation>
</message>
<message>
<source>The recipe {name} learns only boxes. For the joints too, choose {other}.</source>
<translation>{name} 方案只学习矩形框。若还要学习关键点，请选择 {other}。</translation>
</message>
<message>
<source>The rig is starting.</source>
<translation>设备正在启动。</translation>
</message>
<message>
<source>The rig was changed or its arm was moved, so the lamp was put back.</source>
<translation>设备已更改或机械臂已移动，补光灯已恢复原状。</translation>
</message>
<message>
<source>The rig was closed before the lamp had been set.</source>
<translation>补光灯尚未设好，设备就已关闭。</translation>
</message>
<message>
<source>The rig's camera</source>
<translation>设备相机</translation>
</message>
<message>
<source>The run {name} was cut short.</source>
<translation>训练任务 {name} 曾被中断。</translation>
</message>
<message>
<source>The same, for the next object</source>
<translation>同上，对下一个目标生效</translation>
</message>
<message>
<source>The scene moved after the regions were marked. Mark them again, with the lamp on.</source>
<translation>框选区域后场景发生了移动。请打开补光灯后重新框选。</translation>
</message>
<message>
<source>The scene moved before the photograph under {rgb}. Fix the camera; let the plant settle.</source>
<translation>在 {rgb} 下拍照前场景发生了移动。请固定相机，并等植株静止。</translation>
</message>
<message>
<source>The scene or its light changed during the search. Try again.</source>
<translation>搜索期间场景或光照发生了变化。请重试。</translation>
</message>
<message>
<source>The shipped model learned from rendered buds. Fine-tune it on photos of your own field.</source>
<translation>自带模型是用渲染的花蕾训练的。请用自己田间的照片微调。</translation>
</message>
<message>
<source>The simulated arm has no handle. Jog it instead.</source>
<translation>仿真机械臂无法用手拖动。请改用点动。</translation>
</message>
<message>
<source>The simulated arm is always on.</source>
<translation>仿真机械臂始终处于上电状态。</translation>
</message>
<message>
<source>The simulated camera cannot see a real lamp. Change one of them in Rig settings.</source>
<translation>仿真相机看不到真实补光灯。请在“设备设置”中更改其中之一。</translation>
</message>
<message>
<source>The simulated camera is unplugged. Plug it in again.</source>
<translation>仿真相机已拔出。请重新插入。</translation>
</message>
<message>
<source>The simulated gripper needs no wiring.</source>
<translation>仿真夹爪无需接线。</translation>
</message>
<message>
<source>The simulated lamp does not answer. Plug it in again.</source>
<translation>仿真补光灯无响应。请重新插入。</translation>
</message>
<message>
<source>The simulator cannot grow {crop}. Choose another crop, or a real rig.</source>
<translation>仿真器无法生成{crop}。请另选作物，或使用真实设备。</translation>
</message>
<message>
<source>The simulator grows only the shipped crops. Open photos, a video or a camera to see this one.</source>
<translation>仿真器只能生成自带的作物。要查看此作物，请打开照片、视频或相机。</translation>
</message>
<message>
<source>The smallest size must be less than the largest.</source>
<translation>最小尺寸必须小于最大尺寸。</translation>
</message>
<message>
<source>The target scatters by {scatter:.2f} mm.</source>
<translation>靶标位置的离散度为 {scatter:.2f} mm。</translation>
</message>
<message>
<source>The target seems to travel {percent:.1f}% as far as the arm. Likely cause: a wrong square size; measure the print, and expect {factor:.3f} times the size that was given.</source>
<translation>靶标的移动距离似乎是机械臂的 {percent:.1f}%。可能原因：方格尺寸有误；请实测打印件，应约为所填尺寸的 {factor:.3f} 倍。</translation>
</message>
<message>
<source>The target would be behind the camera. Likely cause: inverted poses.</source>
<translation>靶标将位于相机后方。可能原因：位姿取了逆。</translation>
</message>
<message>
<source>The target would be {distance:.3g} m from the camera.</source>
<translation>靶标将距相机 {distance:.3g} m。</translation>
</message>
<message>
<source>The tool cannot draw straight back. Jog it clear.</source>
<translation>工具无法直线退出。请点动移开。</translation>
</message>
<message>
<source>The tool connector's pins are numbered 0 to 3.</source>
<translation>工具端接口的引脚编号为 0 到 3。</translation>
</message>
<message>
<source>The tool is not in the canopy.</source>
<translation>工具不在冠层内。</translation>
</message>
<message>
<source>The tool should point at the corner. Trim any miss with the offsets.</source>
<translation>工具应正对该角点。如有偏差，请用偏移补偿微调。</translation>
</message>
<message>
<source>The tool stops short of the fruit, and nothing is gripped or cut.</source>
<translation>工具停在果实前方，不夹持也不剪切。</translation>
</message>
<message>
<source>The tool will move to {gap:.0f} mm from the board, at picking speed.</source>
<translation>工具将以采摘速度移到距标定板 {gap:.0f} mm 处。</translation>
</message>
<message>
<source>The tool will rock by 7°, three times.</source>
<translation>工具将来回摆动 7°，共三次。</translation>
</message>
<message>
<source>The tool's centre moves by {shift:.1f} mm, and every pick with it. Take the rod out of the gripper.</source>
<translation>工具中心将移动 {shift:.1f} mm，每次采摘的位置也随之改变。请从夹爪中取出尖头杆。</translation>
</message>
<message>
<source>The touches agree to within {miss:.2f} mm.</source>
<translation>各次触碰的偏差在 {miss:.2f} mm 以内。</translation>
</message>
<message>
<source>The touches miss one point by {miss:.1f} mm; touch {number} is the furthest off. Remove it and touch again.</source>
<translation>各次触碰未交于一点，偏差 {miss:.1f} mm；第 {number} 次偏得最远。请删除后重新触碰。</translation>
</message>
<message>
<source>The two have different mountings, so they cannot be compared.</source>
<translation>两者的安装方式不同，无法比较。</translation>
</message>
<message>
<source>The {count} samples taken so far will be removed.</source>
<translation>将删除已采集的 {count} 个样本。</translation>
</message>
<message>
<source>There are more than {most} poses. Keep fewer.</source>
<translation>位姿超过 {most} 个。请减少一些。</translation>
</message>
<message>
<source>There are no images in {folder}.</source>
<translation>{folder} 中没有图像。</translation>
</message>
<message>
<source>There are no images to export.</source>
<translation>没有可导出的图像。</translation>
</message>
<message>
<source>There are no labelled photos to score on. Label some first.</source>
<translation>没有可用于评估的已标注照片。请先标注一些。</translation>
</message>
<message>
<source>There are no samples.</source>
<translation>还没有样本。</translation>
</message>
<message>
<source>There are no touches.</source>
<translation>还没有触碰记录。</translation>
</message>
<message>
<source>There is already a crop called {name}.</source>
<translation>已有名为 {name} 的作物。</translation>
</message>
<message>
<source>There is already a preset called {name}. Choose another name.</source>
<translation>已有名为 {name} 的预设。请换一个名称。</translation>
</message>
<message>
<source>There is no calibration number {number}.</source>
<translation>没有编号为 {number} 的标定。</translation>
</message>
<message>
<source>There is no class {name}. There are: {names}.</source>
<translation>没有类别 {name}。现有类别：{names}。</translation>
</message>
<message>
<source>There is no crop called {name}. Choose from: {crops}.</source>
<translation>没有名为 {name} 的作物。可选：{crops}。</translation>
</message>
<message>
<source>There is no fresh pose of the arm to go with the picture.</source>
<translation>没有与画面同步的机械臂位姿。</translation>
</message>
<message>
<source>There is no fruit input.</source>
<translation>未配置有果信号。</translation>
</message>
<message>
<source>There is no model yet.</source>
<translation>还没有模型。</translation>
</message>
<message>
<source>There is no picture to record.</source>
<translation>没有可录制的画面。</translation>
</message>
<message>
<source>There is no picture yet.</source>
<translation>还没有画面。</translation>
</message>
<message>
<source>There is no preset to delete.</source>
<translation>没有可删除的预设。</translation>
</message>
<message>
<source>There is no recipe called {name}. Choose from: {names}.</source>
<translation>没有名为 {name} 的方案。可选：{names}。</translation>
</message>
<message>
<source>There is nothing new to use.</source>
<translation>没有可用的新结果。</translation>
</message>
<message>
<source>There is nothing to export yet. Label an image first.</source>
<translation>还没有可导出的内容。请先标注图像。</translation>
</message>
<message>
<source>There is nothing to redo.</source>
<translation>没有可重做的操作。</translation>
</message>
<message>
<source>There is nothing to undo.</source>
<translation>没有可撤销的操作。</translation>
</message>
<message>
<source>There was no fruit to take a snapshot of.</source>
<translation>当时没有可拍摄快照的果实。</translation>
</message>
<message>
<source>These are the newest.</source>
<translation>已是最新的记录。</translation>
</message>
<message>
<source>These are the oldest.</source>
<translation>已是最早的记录。</translation>
</message>
<message>
<source>These are the photos of {name}, which have moved. Their labels are here.</source>
<translation>这些是 {name} 的照片，位置已改变。其标注都还在。</translation>
</message>
<message>
<source>These attempts, as CSV…</source>
<translation>这些记录（CSV）…</translation>
</message>
<message>
<source>These views do not fix the lens. Tilt the board by 20° or more, in several directions.</source>
<translation>这些视图不足以确定镜头参数。请将标定板朝多个方向倾斜 20° 以上。</translation>
</message>
<message>
<source>This camera and arm have not been calibrated.</source>
<translation>这套相机和机械臂尚未标定。</translation>
</message>
<message>
<source>This camera sends {width} x {height} pixels, so it is no ZED. Choose another.</source>
<translation>此相机输出 {width} × {height} 像素，不是 ZED。请另选一台。</translation>
</message>
<message>
<source>This camera's lens is unknown. Calibrate first.</source>
<translation>此相机的镜头参数未知。请先标定。</translation>
</message>
<message>
<source>This folder seems to hold labels too. Use Import to bring them in.</source>
<translation>此文件夹似乎还含有标注。请用“导入”将其读入。</translation>
</message>
<message>
<source>This format drops the identities of {count} objects.</source>
<translation>此格式会丢失 {count} 个目标的跟踪 ID。</translation>
</message>
<message>
<source>This format drops the joints of {count} objects.</source>
<translation>此格式会丢失 {count} 个目标的关键点。</translation>
</message>
<message>
<source>This format drops the occluded mark of {count} objects.</source>
<translation>此格式会丢失 {count} 个目标的遮挡标记。</translation>
</message>
<message>
<source>This format drops what lies outside the image of {count} objects.</source>
<translation>此格式会丢失 {count} 个目标超出图像的部分。</translation>
</message>
<message>
<source>This format holds everything. Proposals are never exported.</source>
<translation>此格式可保留全部信息。候选不会被导出。</translation>
</message>
<message>
<source>This image</source>
<translation>此图像</translation>
</message>
<message>
<source>This image has changed its size. Its labels are scaled to fit: check them.</source>
<translation>此图像的尺寸已改变，标注已相应缩放，请核对。</translation>
</message>
<message>
<source>This image has no proposals.</source>
<translation>此图像没有候选。</translation>
</message>
<message>
<source>This image has no tags.</source>
<translation>此图像没有标签。</translation>
</message>
<message>
<source>This image's file is not where it was. Its labels are safe.</source>
<translation>此图像的文件已不在原处。其标注完好。</translation>
</message>
<message>
<source>This is a dry run.</source>
<translation>当前为空运行。</translation>
</message>
<message>
<source>This is not a frame of a video. Add one with Add images.</source>
<translation>这不是视频帧。请通过“添加图像”加入视频。</translation>
</message>
<message>
<source>This is the first image.</source>
<translation>已是第一张图像。</translation>
</message>
<message>
<source>This is the last image.</source>
<translation>已是最后一张图像。</translation>
</message>
<message>
<source>This is the video's last frame.</source>
<translation>这是视频的最后一帧。</translation>
</message>
<message>
<source>This looks like {label}, not {crop}.</source>
<translation>这像是{label}，不是{crop}。</translation>
</message>
<message>
<source>This model cannot be used for {crop}: its classes or joints differ.</source>
<translation>此模型不能用于{crop}：类别或关键点不一致。</translation>
</message>
<message>
<source>This model comes with PickDesk.</source>
<translation>此模型为 PickDesk 自带。</translation>
</message>
<message>
<source>This model finds a new crop. Give its size: nothing smaller or larger is ever a target.</source>
<translation>此模型检测的是一种新作物。请给出其尺寸：更小或更大的都不会成为目标。</translation>
</message>
<message>
<source>This model finds no joints.</source>
<translation>此模型不检测关键点。</translation>
</message>
<message>
<source>This needs a verified calibration, from the Calibrate page. {reason}</source>
<translation>此操作需要通过验证的手眼标定，请在“标定”页完成。{reason}</translation>
</message>
<message>
<source>This pose has been taken. Move on.</source>
<translation>此位姿已采集过。请换一个。</translation>
</message>
<message>
<source>This recipe needs four joints on every object. Choose fast-joints instead.</source>
<translation>此方案要求每个目标都有四个关键点。请改用 fast-joints。</translation>
</message>
<message>
<source>This rig has no workspace to keep calibrations in.</source>
<translation>此设备没有可保存标定的工作区。</translation>
</message>
<message>
<source>This sheet</source>
<translation>本速查表</translation>
</message>
<message>
<source>This source has no depth, so it cannot guide the arm.</source>
<translation>此图像源没有深度，不能引导机械臂。</translation>
</message>
<message>
<source>This source has no depth, so it cannot guide the arm. Go back to the rig to pick.</source>
<translation>此图像源没有深度，不能引导机械臂。请返回设备相机再采摘。</translation>
</message>
<message>
<source>This source has no depth.</source>
<translation>此图像源没有深度。</translation>
</message>
<message>
<source>This source is already a file.</source>
<translation>此图像源本身已是文件。</translation>
</message>
<message>
<source>Threshold</source>
<translation>阈值</translation>
</message>
<message>
<source>Time</source>
<translation>时间</translation>
</message>
<message>
<source>Time from now, s</source>
<translation>相对当前的时间（s）</translation>
</message>
<message>
<source>Time into the attempt, s</source>
<translation>尝试开始后的时间（s）</translation>
</message>
<message>
<source>Time left</source>
<translation>剩余时间</translation>
</message>
<message>
<source>Timing</source>
<translation>时序</translation>
</message>
<message>
<source>Timing the jaws…</source>
<translation>正在为夹爪计时…</translation>
</message>
<message>
<source>Timings</source>
<translation>耗时</translation>
</message>
<message>
<source>Tip</source>
<translation>尖端</translation>
</message>
<message>
<source>Tip ahead by</source>
<translation>尖端伸出量</translation>
</message>
<message>
<source>To</source>
<translation>到</translation>
</message>
<message>
<source>Today</source>
<translation>今天</translation>
</message>
<message>
<source>Too dark</source>
<translation>太暗</translation>
</message>
<message>
<source>Too little of it has valid depth.</source>
<translation>有效深度太少。</translation>
</message>
<message>
<source>Too little of the board is in view, or its squares are counted wrongly.</source>
<translation>标定板露出的部分太少，或方格数填错了。</translation>
</message>
<message>
<source>Too much wind: the fruit never settled within the gripper's {clearance:.0f} mm.</source>
<translation>风太大：果实始终未稳定在夹爪容许的 {clearance:.0f} mm 以内。</translation>
</message>
<message>
<source>Tool</source>
<translation>工具</translation>
</message>
<message>
<source>Tool at x {x:z.0f}, y {y:z.0f}, z {z:z.0f} mm</source>
<translation>工具位于 x {x:z.0f}，y {y:z.0f}，z {z:z.0f} mm</translation>
</message>
<message>
<source>Tool centre</source>
<translation>工具中心</translation>
</message>
<message>
<source>Tool centre point</source>
<translation>工具中心点</translation>
</message>
<message>
<source>Tool connector, pins 0 to {last}</source>
<translation>工具端接口，引脚 0 到 {last}</translation>
</message>
<message>
<source>Tool offset</source>
<translation>工具偏移</translation>
</message>
<message>
<source>Tool path</source>
<translation>工具路径</translation>
</message>
<message>
<source>Touch test</source>
<translation>对点测试</translation>
</message>
<message>
<source>Touch the point from {fewest} directions or more.</source>
<translation>请至少从 {fewest} 个方向触碰该点。</translation>
</message>
<message>
<source>Touches</source>
<translation>触碰次数</translation>
</message>
<message>
<source>Track the whole video</source>
<translation>跟踪整段视频</translation>
</message>
<message>
<source>Tracker</source>
<translation>跟踪器</translation>
</message>
<message>
<source>Tracking</source>
<translation>正在跟踪</translation>
</message>
<message>
<source>Tracking…</source>
<translation>正在跟踪…</translation>
</message>
<message>
<source>Trails</source>
<translation>轨迹线</translation>
</message>
<message>
<source>Train</source>
<translation>训练</translation>
</message>
<message>
<source>Trained on {date} from {start}, on {photos} photos for {steps} steps, with seed {seed}. Attention: {attention}. Box loss: {loss}. Threshold: {conf:.2f}.</source>
<translation>训练于 {date}，初始权重 {start}，{photos} 张照片，{steps} 步，随机种子 {seed}。注意力：{attention}。边框损失：{loss}。阈值：{conf:.2f}。</translation>
</message>
<message>
<source>Training</source>
<translation>训练</translation>
</message>
<message>
<source>Training cannot start ({cause}). Run the set-up again to mend it.</source>
<translation>无法开始训练（{cause}）。请重新运行安装程序来修复。</translation>
</message>
<message>
<source>Training diverged: the loss ran away. Try a lower learning rate.</source>
<translation>训练发散：损失失控。请试试更低的学习率。</translation>
</message>
<message>
<source>Training is running.</source>
<translation>训练正在进行。</translation>
</message>
<message>
<source>Training is running. It can be resumed later.</source>
<translation>训练正在进行，之后可以继续。</translation>
</message>
<message>
<source>Training needs {packages}, which this computer lacks. Run the set-up again without --no-train.</source>
<translation>训练需要 {packages}，本机尚未安装。请去掉 --no-train 重新运行安装程序。</translation>
</message>
<message>
<source>Trends</source>
<translation>趋势</translation>
</message>
<message>
<source>Tries these settings. Nothing moves.</source>
<translation>试用这些设置。不会产生任何运动。</translation>
</message>
<message>
<source>Try the gripper</source>
<translation>测试夹爪</translation>
</message>
<message>
<source>Trying each device…</source>
<translation>正在逐个测试设备…</translation>
</message>
<message>
<source>Tune from a folder of photos</source>
<translation>用照片文件夹调光</translation>
</message>
<message>
<source>Turned about {axis}</source>
<translation>绕 {axis} 转角</translation>
</message>
<message>
<source>Two classes are called {name}.</source>
<translation>有两个类别都叫 {name}。</translation>
</message>
<message>
<source>Two joints of {name} share a name, which LabelMe cannot hold.</source>
<translation>{name} 有两个关键点重名，LabelMe 无法保存。</translation>
</message>
<message>
<source>Two joints of {name} share a name.</source>
<translation>{name} 有两个关键点重名。</translation>
</message>
<message>
<source>Type the controller's address in Rig settings.</source>
<translation>请在“设备设置”中填写控制器地址。</translation>
</message>
<message>
<source>Type the lamp's address as a host name or IP address, with :port if needed.</source>
<translation>补光灯地址应为主机名或 IP 地址，必要时加上 :端口。</translation>
</message>
<message>
<source>Uncertainty (95%): {place:.2f} mm and {angle:.2f}°; {aim:.2f} mm at the target.</source>
<translation>不确定度（95%）：{place:.2f} mm、{angle:.2f}°；在靶标处为 {aim:.2f} mm。</translation>
</message>
<message>
<source>Uncertainty, 95%</source>
<translation>不确定度（95%）</translation>
</message>
<message>
<source>Undo</source>
<translation>撤销</translation>
</message>
<message>
<source>Undo (Ctrl+Z)</source>
<translation>撤销（Ctrl+Z）</translation>
</message>
<message>
<source>Unfinished ones too ({count:,})</source>
<translation>包括未完成的（{count:,}）</translation>
</message>
<message>
<source>Universe</source>
<translation>DMX 域</translation>
</message>
<message>
<source>Unlabelled</source>
<translation>未标注</translation>
</message>
<message>
<source>Unreadable</source>
<translation>无法读取</translation>
</message>
<message>
<source>Use</source>
<translation>使用</translation>
</message>
<message>
<source>Use a model file</source>
<translation>使用模型文件</translation>
</message>
<message>
<source>Use it</source>
<translation>使用</translation>
</message>
<message>
<source>Use this board</source>
<translation>使用此标定板</translation>
</message>
<message>
<source>Use this tool centre?</source>
<translation>使用此工具中心？</translation>
</message>
<message>
<source>Used</source>
<translation>已采用</translation>
</message>
<message>
<source>User</source>
<translation>用户名</translation>
</message>
<message>
<source>Using it moves the aim by {shift:.1f} mm.</source>
<translation>使用后瞄准点将移动 {shift:.1f} mm。</translation>
</message>
<message>
<source>Usual height</source>
<translation>典型高度</translation>
</message>
<message>
<source>Usual width</source>
<translation>典型宽度</translation>
</message>
<message>
<source>Value</source>
<translation>数值</translation>
</message>
<message>
<source>Verified</source>
<translation>已验证</translation>
</message>
<message>
<source>Verified.</source>
<translation>已通过验证。</translation>
</message>
<message>
<source>Version</source>
<translation>版本</translation>
</message>
<message>
<source>Versions</source>
<translation>版本</translation>
</message>
<message>
<source>Versions, settings and logs in one file, with no photo, label or password.</source>
<translation>版本、设置和日志汇成一个文件，不含照片、标注或密码。</translation>
</message>
<message>
<source>Video</source>
<translation>视频</translation>
</message>
<message>
<source>Videos</source>
<translation>视频</translation>
</message>
<message>
<source>View</source>
<translation>视图</translation>
</message>
<message>
<source>Visible</source>
<translation>可见</translation>
</message>
<message>
<source>WLED, over HTTP</source>
<translation>WLED（HTTP）</translation>
</message>
<message>
<source>Wait</source>
<translation>等待</translation>
</message>
<message>
<source>Wait for the work in hand, or cancel it.</source>
<translation>请等待当前操作完成，或将其取消。</translation>
</message>
<message>
<source>Wait until an image is in view.</source>
<translation>请等待图像显示出来。</translation>
</message>
<message>
<source>Wait until still</source>
<translation>等待静止</translation>
</message>
<message>
<source>Wait until the arm has finished, or press Stop.</source>
<translation>请等待机械臂完成动作，或按“停止”。</translation>
</message>
<message>
<source>Wait until the arm is at rest.</source>
<translation>请等待机械臂静止。</translation>
</message>
<message>
<source>Wait until the file has been copied.</source>
<translation>请等待文件复制完成。</translation>
</message>
<message>
<source>Wait until this has finished.</source>
<translation>请等待此操作完成。</translation>
</message>
<message>
<source>Waiting for the arm to be still.</source>
<translation>正在等待机械臂静止。</translation>
</message>
<message>
<source>Waiting for the first frame…</source>
<translation>正在等待第一帧…</translation>
</message>
<message>
<source>Waiting for the moment to close.</source>
<translation>正在等待闭合时机。</translation>
</message>
<message>
<source>Waiting for the picture to be still.</source>
<translation>正在等待画面静止。</translation>
</message>
<message>
<source>Waiting: the fruit swings {swing:.0f} mm.</source>
<translation>等待中：果实摆幅 {swing:.0f} mm。</translation>
</message>
<message>
<source>Watch 3 s</source>
<translation>观测 3 s</translation>
</message>
<message>
<source>Watching the fruit: about {seconds:.0f} s to go.</source>
<translation>正在观测果实：还需约 {seconds:.0f} s。</translation>
</message>
<message>
<source>Webcam or stream, no depth</source>
<translation>摄像头或视频流（无深度）</translation>
</message>
<message>
<source>What it has learned so far will be lost.</source>
<translation>目前已学到的内容将会丢失。</translation>
</message>
<message>
<source>Wheel</source>
<translation>滚轮</translation>
</message>
<message>
<source>When high</source>
<translation>高电平时</translation>
</message>
<message>
<source>When low</source>
<translation>低电平时</translation>
</message>
<message>
<source>Where are the images now?</source>
<translation>图像现在位于何处？</translation>
</message>
<message>
<source>Where both have labels</source>
<translation>两边都有标注时</translation>
</message>
<message>
<source>Where the arm waits. A wrist camera looks from here.</source>
<translation>机械臂的等待位置。腕部相机在此观测。</translation>
</message>
<message>
<source>Where the tool waits, and a dry run stops.</source>
<translation>工具在此等待，空运行也停在此处。</translation>
</message>
<message>
<source>White light</source>
<translation>白光</translation>
</message>
<message>
<source>Widest</source>
<translation>最宽处</translation>
</message>
<message>
<source>Wind</source>
<translation>风力</translation>
</message>
<message>
<source>Winner</source>
<translation>最佳</translation>
</message>
<message>
<source>Wired to</source>
<translation>接线位置</translation>
</message>
<message>
<source>With its identity (V)</source>
<translation>连同跟踪 ID（V）</translation>
</message>
<message>
<source>With proposals</source>
<translation>有候选</translation>
</message>
<message>
<source>With the board mounted as for collecting, the arm rocks it in view.</source>
<translation>标定板按采集时的方式安装，机械臂使其在视野中来回摆动。</translation>
</message>
<message>
<source>With the empty jaws in view, they close three times.</source>
<translation>让空夹爪处于视野中，它将闭合三次。</translation>
</message>
<message>
<source>Within limits</source>
<translation>在限值内</translation>
</message>
<message>
<source>Workspace</source>
<translation>工作区</translation>
</message>
<message>
<source>Write --map as OLD=NEW, such as orange=citrus.</source>
<translation>--map 应写成 旧名=新名，例如 orange=citrus。</translation>
</message>
<message>
<source>Writing</source>
<translation>正在写入</translation>
</message>
<message>
<source>Written {time}</source>
<translation>生成于 {time}</translation>
</message>
<message>
<source>Wrote {images} simulated images, with {objects} objects, to {folder}.</source>
<translation>已将 {images} 张仿真图像（含 {objects} 个目标）写入 {folder}。</translation>
</message>
<message>
<source>YOLO (boxes only)</source>
<translation>YOLO（仅矩形框）</translation>
</message>
<message>
<source>YOLO (pose if there are joints)</source>
<translation>YOLO（有关键点时为姿态格式）</translation>
</message>
<message>
<source>Yesterday</source>
<translation>昨天</translation>
</message>
<message>
<source>Young</source>
<translation>未成熟</translation>
</message>
<message>
<source>Your data</source>
<translation>您的数据</translation>
</message>
<message>
<source>Your own mix</source>
<translation>自定义组合</translation>
</message>
<message>
<source>ZED, with its SDK</source>
<translation>ZED（使用 SDK）</translation>
</message>
<message>
<source>ZED, without its SDK</source>
<translation>ZED（不使用 SDK）</translation>
</message>
<message>
<source>Zoom in</source>
<translation>放大</translation>
</message>
<message>
<source>Zoom out</source>
<translation>缩小</translation>
</message>
<message>
<source>Zoom to the next object, and mark its joints</source>
<translation>放大到下一个目标并标关键点</translation>
</message>
<message>
<source>Zoom to the one before</source>
<translation>放大到上一个目标</translation>
</message>
<message>
<source>Zoom; drag with the right button to pan</source>
<translation>缩放；按住右键拖动可平移</translation>
</message>
<message>
<source>a joint would pass its limit</source>
<translation>关节将超出限位</translation>
</message>
<message>
<source>a rotation vector (rotvec)</source>
<translation>旋转向量（rotvec）</translation>
</message>
<message>
<source>a value is not valid</source>
<translation>参数值无效</translation>
</message>
<message>
<source>after</source>
<translation>观测时长</translation>
</message>
<message>
<source>against</source>
<translation>对比</translation>
</message>
<message>
<source>apple</source>
<translation>苹果</translation>
</message>
<message>
<source>arm</source>
<translation>机械臂入镜</translation>
</message>
<message>
<source>back-lit</source>
<translation>逆光</translation>
</message>
<message>
<source>background</source>
<translation>背景</translation>
</message>
<message>
<source>box</source>
<translation>边框</translation>
</message>
<message>
<source>bud</source>
<translation>花蕾</translation>
</message>
<message>
<source>camera</source>
<translation>相机</translation>
</message>
<message>
<source>check!</source>
<translation>请核对！</translation>
</message>
<message>
<source>citrus</source>
<translation>柑橘</translation>
</message>
<message>
<source>class</source>
<translation>分类</translation>
</message>
<message>
<source>clear</source>
<translation>无遮挡</translation>
</message>
<message>
<source>dawn</source>
<translation>黎明</translation>
</message>
<message>
<source>daylily</source>
<translation>黄花菜</translation>
</message>
<message>
<source>fixed</source>
<translation>眼在手外</translation>
</message>
<message>
<source>frames</source>
<translation>帧</translation>
</message>
<message>
<source>from</source>
<translation>从</translation>
</message>
<message>
<source>front-lit</source>
<translation>顺光</translation>
</message>
<message>
<source>fruit</source>
<translation>个</translation>
</message>
<message>
<source>fruit {id}, swinging {swing:.0f} mm</source>
<translation>果实 {id}，摆幅 {swing:.0f} mm</translation>
</message>
<message>
<source>it could not plan the path</source>
<translation>无法规划路径</translation>
</message>
<message>
<source>it does not have this function</source>
<translation>不支持此功能</translation>
</message>
<message>
<source>it ignored the request</source>
<translation>请求被忽略</translation>
</message>
<message>
<source>it is busy</source>
<translation>控制器正忙</translation>
</message>
<message>
<source>it is not running, or a safety stop is in force</source>
<translation>控制器未运行，或处于安全停止状态</translation>
</message>
<message>
<source>it timed out</source>
<translation>请求超时</translation>
</message>
<message>
<source>its queue is full</source>
<translation>队列已满</translation>
</message>
<message>
<source>kg</source>
<translation>kg</translation>
</message>
<message>
<source>large</source>
<translation>大</translation>
</message>
<message>
<source>latency {latency:.0f} ms</source>
<translation>延迟 {latency:.0f} ms</translation>
</message>
<message>
<source>length {length:.0f} px</source>
<translation>长度 {length:.0f} px</translation>
</message>
<message>
<source>m</source>
<translation>m</translation>
</message>
<message>
<source>mAP50 (%)</source>
<translation>mAP50（%）</translation>
</message>
<message>
<source>mAP50 on a sample</source>
<translation>抽样 mAP50</translation>
</message>
<message>
<source>matrices</source>
<translation>矩阵</translation>
</message>
<message>
<source>medium</source>
<translation>中</translation>
</message>
<message>
<source>min</source>
<translation>分钟</translation>
</message>
<message>
<source>min:s</source>
<translation>分:秒</translation>
</message>
<message>
<source>mm</source>
<translation>mm</translation>
</message>
<message>
<source>mm/s</source>
<translation>mm/s</translation>
</message>
<message>
<source>mm/s²</source>
<translation>mm/s²</translation>
</message>
<message>
<source>ms</source>
<translation>ms</translation>
</message>
<message>
<source>night</source>
<translation>夜间</translation>
</message>
<message>
<source>nothing found</source>
<translation>未检出目标</translation>
</message>
<message>
<source>objectness</source>
<translation>目标置信度</translation>
</message>
<message>
<source>occluded</source>
<translation>有遮挡</translation>
</message>
<message>
<source>of 100</source>
<translation>/ 100</translation>
</message>
<message>
<source>on the wrist</source>
<translation>眼在手上</translation>
</message>
<message>
<source>overcast</source>
<translation>阴天</translation>
</message>
<message>
<source>pose {index}</source>
<translation>位姿 {index}</translation>
</message>
<message>
<source>pretrained</source>
<translation>预训练</translation>
</message>
<message>
<source>pyzed does not match this SDK, CUDA or NumPy ({cause}). Run get_python_api.py from ZED SDK 5 again.</source>
<translation>pyzed 与当前的 SDK、CUDA 或 NumPy 不匹配（{cause}）。请重新运行 ZED SDK 5 的 get_python_api.py。</translation>
</message>
<message>
<source>rests at x {x:.1f}, y {y:.1f}, z {z:.1f} mm, within {radius:.1f} mm; it swings {swing:.0f} mm.</source>
<translation>静止点为 x {x:.1f}，y {y:.1f}，z {z:.1f} mm，误差在 {radius:.1f} mm 以内；摆幅 {swing:.0f} mm。</translation>
</message>
<message>
<source>s</source>
<translation>s</translation>
</message>
<message>
<source>scratch</source>
<translation>随机初始化</translation>
</message>
<message>
<source>see the pendant</source>
<translation>请查看示教器</translation>
</message>
<message>
<source>simulated</source>
<translation>仿真</translation>
</message>
<message>
<source>small</source>
<translation>小</translation>
</message>
<message>
<source>the arm would hit itself</source>
<translation>机械臂将发生自碰撞</translation>
</message>
<message>
<source>the path passes a singularity</source>
<translation>路径经过奇异点</translation>
</message>
<message>
<source>the pose is out of reach</source>
<translation>位姿不可达</translation>
</message>
<message>
<source>this user may not do that</source>
<translation>当前用户无此权限</translation>
</message>
<message>
<source>to</source>
<translation>到</translation>
</message>
<message>
<source>uncorrected {score:.1f}</source>
<translation>校正前 {score:.1f}</translation>
</message>
<message>
<source>x {x:z.0f}, y {y:z.0f}, z {z:z.0f} mm</source>
<translation>x {x:z.0f}，y {y:z.0f}，z {z:z.0f} mm</translation>
</message>
<message>
<source>x, mm</source>
<translation>x（mm）</translation>
</message>
<message>
<source>y, mm</source>
<translation>y（mm）</translation>
</message>
<message>
<source>z, mm</source>
<translation>z（mm）</translation>
</message>
<message>
<source>{arm}, software {software}; payload {payload:.1f} kg, tool offset {offset:.0f} mm, speed limit {speed:.0f} mm/s.</source>
<translation>{arm}，软件 {software}；负载 {payload:.1f} kg，工具偏移 {offset:.0f} mm，限速 {speed:.0f} mm/s。</translation>
</message>
<message>
<source>{camera}: {width} × {height}, with depth at {share:.0%} of the pixels.</source>
<translation>{camera}：{width} × {height}，{share:.0%} 的像素有深度。</translation>
</message>
<message>
<source>{camera}: {width} × {height}, with depth matched where there is fruit.</source>
<translation>{camera}：{width} × {height}，仅在有果实处匹配深度。</translation>
</message>
<message>
<source>{camera}: {width} × {height}, with no depth, so it cannot aim a pick.</source>
<translation>{camera}：{width} × {height}，没有深度，不能用于采摘定位。</translation>
</message>
<message>
<source>{count:,} of these were simulated</source>
<translation>其中 {count:,} 次为仿真</translation>
</message>
<message>
<source>{count} found</source>
<translation>检出 {count} 个</translation>
</message>
<message>
<source>{count} frames were added.</source>
<translation>已添加 {count} 帧。</translation>
</message>
<message>
<source>{count} labelled</source>
<translation>已标 {count} 个</translation>
</message>
<message>
<source>{count} proposed</source>
<translation>{count} 个候选</translation>
</message>
<message>
<source>{done:,} of {all:,} finished</source>
<translation>已完成 {done:,} / {all:,}</translation>
</message>
<message>
<source>{file} and {other} differ in size.</source>
<translation>{file} 与 {other} 尺寸不同。</translation>
</message>
<message>
<source>{file} and {other} were exposed differently. Lock the camera, and start again.</source>
<translation>{file} 与 {other} 曝光不同。请锁定相机参数后重新开始。</translation>
</message>
<message>
<source>{file} cannot be written. Make its folder writable, or choose another workspace.</source>
<translation>{file} 无法写入。请将其文件夹设为可写，或另选工作区。</translation>
</message>
<message>
<source>{file} could not be read or written. Check that its disk is present and not full.</source>
<translation>{file} 无法读写。请确认磁盘已连接且未满。</translation>
</message>
<message>
<source>{file} exists already. Choose a new name.</source>
<translation>{file} 已存在。请换一个名称。</translation>
</message>
<message>
<source>{file} is damaged, and has been left as it is. Restore a backup, or choose another workspace.</source>
<translation>{file} 已损坏，未作任何改动。请恢复备份，或另选工作区。</translation>
</message>
<message>
<source>{file} was written by a newer PickDesk, and has been left as it is. Update PickDesk, or choose another workspace.</source>
<translation>{file} 由更新版本的 PickDesk 写入，未作任何改动。请升级 PickDesk，或另选工作区。</translation>
</message>
<message>
<source>{file}, line {line}: "{cell}" is not a plain number.</source>
<translation>{file}，第 {line} 行：“{cell}”不是纯数字。</translation>
</message>
<message>
<source>{file}, line {line}: a column is named twice.</source>
<translation>{file}，第 {line} 行：列名重复。</translation>
</message>
<message>
<source>{file}, line {line}: there are more cells than columns. Are the decimal marks commas?</source>
<translation>{file}，第 {line} 行：单元格比列数多。小数点是否写成了逗号？</translation>
</message>
<message>
<source>{file}: "mode" must be "eye_in_hand" or "eye_to_hand".</source>
<translation>{file}："mode" 必须是 "eye_in_hand" 或 "eye_to_hand"。</translation>
</message>
<message>
<source>{file}: "units" must be "m", "cm" or "mm".</source>
<translation>{file}："units" 必须是 "m"、"cm" 或 "mm"。</translation>
</message>
<message>
<source>{file}: [{section}] is no lens.</source>
<translation>{file}：[{section}] 不是有效的镜头参数。</translation>
</message>
<message>
<source>{file}: [{section}] needs a number for {key}.</source>
<translation>{file}：[{section}] 中的 {key} 必须是数值。</translation>
</message>
<message>
<source>{file}: a box of {image} has no size, so it is drawn out to the image's edges. Check it.</source>
<translation>{file}：{image} 的一个框没有尺寸，已延伸到图像边缘。请核对。</translation>
</message>
<message>
<source>{file}: a frame has over {limit} boxes.</source>
<translation>{file}：某一帧的框超过 {limit} 个。</translation>
</message>
<message>
<source>{file}: a number is missing from row {row} of the poses.</source>
<translation>{file}：位姿的第 {row} 行缺少一个数。</translation>
</message>
<message>
<source>{file}: a position is over 100 m away. Give millimetres.</source>
<translation>{file}：有位置远在 100 m 之外。请以毫米为单位。</translation>
</message>
<message>
<source>{file}: a report's name must end in .html or .csv.</source>
<translation>{file}：报告的文件名须以 .html 或 .csv 结尾。</translation>
</message>
<message>
<source>{file}: another photo has the same colour.</source>
<translation>{file}：已有另一张照片使用相同颜色。</translation>
</message>
<message>
<source>{file}: arm poses alone cannot be solved. Add --targets, or give the photos' folder.</source>
<translation>{file}：仅有机械臂位姿无法求解。请加上 --targets，或给出照片文件夹。</translation>
</message>
<message>
<source>{file}: cannot be read ({cause}).</source>
<translation>{file}：无法读取（{cause}）。</translation>
</message>
<message>
<source>{file}: cannot be written ({cause}).</source>
<translation>{file}：无法写入（{cause}）。</translation>
</message>
<message>
<source>{file}: choose among {names} with {option}.</source>
<translation>{file}：请用 {option} 从 {names} 中选择一个。</translation>
</message>
<message>
<source>{file}: choose another file for --out.</source>
<translation>{file}：请为 --out 另选一个文件。</translation>
</message>
<message>
<source>{file}: depth must be a whole 16-bit grey PNG.</source>
<translation>{file}：深度图必须是完整的 16 位灰度 PNG。</translation>
</message>
<message>
<source>{file}: depth must be aligned with colour, at the same size.</source>
<translation>{file}：深度图必须与彩色图对齐且尺寸相同。</translation>
</message>
<message>
<source>{file}: each row must hold rvec and tvec: six numbers.</source>
<translation>{file}：每行须包含 rvec 和 tvec，共六个数。</translation>
</message>
<message>
<source>{file}: expected a 3×3 camera_matrix and its distortion_coefficients.</source>
<translation>{file}：应包含 3×3 的 camera_matrix 及其 distortion_coefficients。</translation>
</message>
<message>
<source>{file}: expected a row for each pose, each with x, y, z and three angles or a quaternion, or with a matrix. If there are other columns, add a header such as x,y,z,rx,ry,rz.</source>
<translation>{file}：每个位姿应占一行，含 x、y、z 及三个角或一个四元数，或者是一个矩阵。若还有其他列，请加上表头，如 x,y,z,rx,ry,rz。</translation>
</message>
<message>
<source>{file}: frame {number} is damaged.</source>
<translation>{file}：第 {number} 帧已损坏。</translation>
</message>
<message>
<source>{file}: give the quaternion's order: --angles wxyz or xyzw.</source>
<translation>{file}：请指明四元数的顺序：--angles wxyz 或 xyzw。</translation>
</message>
<message>
<source>{file}: it cannot be unpacked ({cause}). Unpack it yourself first.</source>
<translation>{file}：无法解压（{cause}）。请先自行解压。</translation>
</message>
<message>
<source>{file}: it could be about {one} or {other}. Rename one of them.</source>
<translation>{file}：无法确定它对应 {one} 还是 {other}。请重命名其中一个。</translation>
</message>
<message>
<source>{file}: it has {poses} poses for {count} views.</source>
<translation>{file}：有 {poses} 个位姿，却有 {count} 个视图。</translation>
</message>
<message>
<source>{file}: it holds no labels as COCO, YOLO, VOC, LabelMe, CVAT or MOT.</source>
<translation>{file}：其中没有 COCO、YOLO、VOC、LabelMe、CVAT 或 MOT 格式的标注。</translation>
</message>
<message>
<source>{file}: it is damaged or cut short ({cause}).</source>
<translation>{file}：已损坏或不完整（{cause}）。</translation>
</message>
<message>
<source>{file}: it is for images of another size.</source>
<translation>{file}：它对应的是另一种尺寸的图像。</translation>
</message>
<message>
<source>{file}: it is not laid out as expected ({cause}).</source>
<translation>{file}：结构与预期不符（{cause}）。</translation>
</message>
<message>
<source>{file}: it is too large to unpack here. Unpack it yourself first.</source>
<translation>{file}：太大，无法在此解压。请先自行解压。</translation>
</message>
<message>
<source>{file}: it must be JSON with fx, fy, cx and cy.</source>
<translation>{file}：必须是含 fx、fy、cx 和 cy 的 JSON。</translation>
</message>
<message>
<source>{file}: it needs "mode", "units" and a list of "pairs".</source>
<translation>{file}：须包含 "mode"、"units" 和 "pairs" 列表。</translation>
</message>
<message>
<source>{file}: its frames are missing. Put them in a folder img1 beside it.</source>
<translation>{file}：缺少视频帧。请把它们放进同级的 img1 文件夹。</translation>
</message>
<message>
<source>{file}: its image {name} is missing.</source>
<translation>{file}：缺少对应的图像 {name}。</translation>
</message>
<message>
<source>{file}: its name is not valid text. Rename it.</source>
<translation>{file}：文件名不是有效文本。请重命名。</translation>
</message>
<message>
<source>{file}: its size has changed. Open it on the Label page.</source>
<translation>{file}：尺寸已改变。请在“标注”页打开它。</translation>
</message>
<message>
<source>{file}: no fruit was seen to swing for {seconds:g} s. Film one until it hangs still.</source>
<translation>{file}：没有看到果实持续摆动 {seconds:g} s。请一直拍到果实静止。</translation>
</message>
<message>
<source>{file}: no row names the columns {names}.</source>
<translation>{file}：找不到含 {names} 各列的表头。</translation>
</message>
<message>
<source>{file}: pair {index} needs {key} as a 4×4 matrix.</source>
<translation>{file}：第 {index} 对的 {key} 须为 4×4 矩阵。</translation>
</message>
<message>
<source>{file}: photos have no times. Give a video or a recording.</source>
<translation>{file}：照片没有时间信息。请提供视频或录像。</translation>
</message>
<message>
<source>{file}: pose {index} is not a rotation and a translation. Is a number missing, or the matrix written column by column?</source>
<translation>{file}：第 {index} 个位姿不是旋转加平移。是否漏了数，或矩阵是按列写的？</translation>
</message>
<message>
<source>{file}: row {row} is not a frame number, id, left, top, width and height.</source>
<translation>{file}：第 {row} 行不是帧号、ID、左、上、宽、高。</translation>
</message>
<message>
<source>{file}: the baseline must be from 20 to 500 mm.</source>
<translation>{file}：基线必须在 20 到 500 mm 之间。</translation>
</message>
<message>
<source>{file}: the file is over the limit of {limit} MB.</source>
<translation>{file}：文件超过 {limit} MB 的上限。</translation>
</message>
<message>
<source>{file}: the folder must hold 1 to {most} photos.</source>
<translation>{file}：文件夹中须有 1 到 {most} 张照片。</translation>
</message>
<message>
<source>{file}: the image is damaged or cut short.</source>
<translation>{file}：图像已损坏或不完整。</translation>
</message>
<message>
<source>{file}: the image is missing. Find its folder on the Label page.</source>
<translation>{file}：图像缺失。请在“标注”页找回其文件夹。</translation>
</message>
<message>
<source>{file}: the image is over the limit of {limit} megapixels.</source>
<translation>{file}：图像超过 {limit} 兆像素的上限。</translation>
</message>
<message>
<source>{file}: the key {key} is missing or wrong.</source>
<translation>{file}：键 {key} 缺失或有误。</translation>
</message>
<message>
<source>{file}: the key {key} is missing.</source>
<translation>{file}：缺少键 {key}。</translation>
</message>
<message>
<source>{file}: the last four columns are not unit quaternions.</source>
<translation>{file}：最后四列不是单位四元数。</translation>
</message>
<message>
<source>{file}: the name is not three values from 0 to 255.</source>
<translation>{file}：文件名不是三个 0 到 255 的数值。</translation>
</message>
<message>
<source>{file}: the photos are not all of one size.</source>
<translation>{file}：照片尺寸不一致。</translation>
</message>
<message>
<source>{file}: the picture changed size. Start a new recording.</source>
<translation>{file}：画面尺寸已改变。请重新开始录制。</translation>
</message>
<message>
<source>{file}: the recording is cut short; {count} frames are left.</source>
<translation>{file}：录像不完整，尚存 {count} 帧。</translation>
</message>
<message>
<source>{file}: the recording is empty or damaged.</source>
<translation>{file}：录像为空或已损坏。</translation>
</message>
<message>
<source>{file}: the text is in an unknown encoding. Save it as UTF-8.</source>
<translation>{file}：无法识别文本编码。请另存为 UTF-8。</translation>
</message>
<message>
<source>{file}: the track is too short: {count} points over {span:.2f} s. It takes {least} points over {least_span} s.</source>
<translation>{file}：轨迹太短，只有 {count} 个点、{span:.2f} s。至少需要 {least} 个点、{least_span} s。</translation>
</message>
<message>
<source>{file}: the video is damaged or cut short; {count} frames are left.</source>
<translation>{file}：视频已损坏或不完整，尚存 {count} 帧。</translation>
</message>
<message>
<source>{file}: there are no boxes in it.</source>
<translation>{file}：其中没有矩形框。</translation>
</message>
<message>
<source>{file}: there are no images in this folder.</source>
<translation>{file}：此文件夹中没有图像。</translation>
</message>
<message>
<source>{file}: there are no poses.</source>
<translation>{file}：没有位姿。</translation>
</message>
<message>
<source>{file}: there are three angles in a row, not a quaternion.</source>
<translation>{file}：每行是三个角，不是四元数。</translation>
</message>
<message>
<source>{file}: there are two places for {time:g} s. Give each fruit a file of its own.</source>
<translation>{file}：{time:g} s 时有两个位置。请为每个果实单独建一个文件。</translation>
</message>
<message>
<source>{file}: there is no pose file. Name it with --poses.</source>
<translation>{file}：没有位姿文件。请用 --poses 指定。</translation>
</message>
<message>
<source>{file}: there is no such file or folder.</source>
<translation>{file}：文件或文件夹不存在。</translation>
</message>
<message>
<source>{file}: there is no such file.</source>
<translation>{file}：文件不存在。</translation>
</message>
<message>
<source>{file}: there is no such model. Give an .onnx file, or one of: {names}.</source>
<translation>{file}：模型不存在。请给出 .onnx 文件，或以下之一：{names}。</translation>
</message>
<message>
<source>{file}: there is too little free disk space to unpack it.</source>
<translation>{file}：磁盘可用空间不足，无法解压。</translation>
</message>
<message>
<source>{file}: these objects of {image} are left out, as they have no known class, no area inside the image, or a field that cannot be read: {numbers}.</source>
<translation>{file}：{image} 的以下目标因类别未知、不在图像内或字段无法读取而被略过：{numbers}。</translation>
</message>
<message>
<source>{file}: these weights are missing or damaged. Start from another model.</source>
<translation>{file}：权重缺失或已损坏。请从其他模型开始。</translation>
</message>
<message>
<source>{file}: this folder is not empty. Choose a new one.</source>
<translation>{file}：此文件夹不是空的。请另选一个新文件夹。</translation>
</message>
<message>
<source>{file}: this is not a PickDesk backup, or it is damaged.</source>
<translation>{file}：不是 PickDesk 备份，或备份已损坏。</translation>
</message>
<message>
<source>{file}: this is not a ZED calibration file.</source>
<translation>{file}：不是 ZED 标定文件。</translation>
</message>
<message>
<source>{file}: this is not a label file, a zip archive or a folder.</source>
<translation>{file}：不是标注文件、zip 压缩包或文件夹。</translation>
</message>
<message>
<source>{file}: this is not a model that PickDesk can run. Choose an .onnx detector.</source>
<translation>{file}：不是 PickDesk 能运行的模型。请选择 .onnx 检测模型。</translation>
</message>
<message>
<source>{file}: this is not a table ({cause}).</source>
<translation>{file}：不是表格（{cause}）。</translation>
</message>
<message>
<source>{file}: this is not a video, or it is damaged or cut short.</source>
<translation>{file}：不是视频，或视频已损坏、不完整。</translation>
</message>
<message>
<source>{file}: this is not an appearance net. Train one with the recipe reid.</source>
<translation>{file}：不是外观特征网络。请用 reid 方案训练一个。</translation>
</message>
<message>
<source>{file}: this is not an image, or it is damaged.</source>
<translation>{file}：不是图像，或图像已损坏。</translation>
</message>
<message>
<source>{file}: this is not valid JSON ({cause}).</source>
<translation>{file}：不是有效的 JSON（{cause}）。</translation>
</message>
<message>
<source>{file}: this is not valid YAML ({cause}).</source>
<translation>{file}：不是有效的 YAML（{cause}）。</translation>
</message>
<message>
<source>{file}: this lens is not for photos of {width} × {height}.</source>
<translation>{file}：此镜头参数不适用于 {width} × {height} 的照片。</translation>
</message>
<message>
<source>{file}: {problem}. Correct the file, or remove it to go back to the defaults.</source>
<translation>{file}：{problem}。请更正该文件，或删除它以恢复默认值。</translation>
</message>
<message>
<source>{first:,} to {last:,} of {count:,}</source>
<translation>第 {first:,}–{last:,} 条，共 {count:,} 条</translation>
</message>
<message>
<source>{first} and {second} put the camera {place:.1f} mm and {angle:.2f}° apart, the aim {aim:.1f} mm.</source>
<translation>{first} 与 {second} 的相机位姿相差 {place:.1f} mm、{angle:.2f}°，瞄准点相差 {aim:.1f} mm。</translation>
</message>
<message>
<source>{folder} cannot be written ({cause}). Mend that, or choose another workspace.</source>
<translation>{folder} 无法写入（{cause}）。请排除问题，或另选工作区。</translation>
</message>
<message>
<source>{folder} has no photo under {rgb}, which bisect needs next. Add one, or use linear.</source>
<translation>{folder} 中没有在 {rgb} 下拍的照片，而二分法下一步需要它。请添加一张，或改用线性法。</translation>
</message>
<message>
<source>{folder} has no photo under {rgb}. Add one.</source>
<translation>{folder} 中没有在 {rgb} 下拍的照片。请添加一张。</translation>
</message>
<message>
<source>{folder} holds more than {limit} photos.</source>
<translation>{folder} 中的照片超过 {limit} 张。</translation>
</message>
<message>
<source>{folder} holds no images.</source>
<translation>{folder} 中没有图像。</translation>
</message>
<message>
<source>{folder} is already in use. Choose a new or empty folder.</source>
<translation>{folder} 已有内容。请选择新的或空的文件夹。</translation>
</message>
<message>
<source>{folder} needs at least {least} photos named by their lamp colour, as in 96_0_220.jpg.</source>
<translation>{folder} 中至少要有 {least} 张以灯光颜色命名的照片，如 96_0_220.jpg。</translation>
</message>
<message>
<source>{folder}, with {free:.0f} GB free</source>
<translation>{folder}，可用空间 {free:.0f} GB</translation>
</message>
<message>
<source>{folder}: it holds over {limit} files.</source>
<translation>{folder}：文件数超过 {limit} 个。</translation>
</message>
<message>
<source>{folder}: there are no images in it.</source>
<translation>{folder}：其中没有图像。</translation>
</message>
<message>
<source>{folder}: there is no such folder.</source>
<translation>{folder}：文件夹不存在。</translation>
</message>
<message>
<source>{host} answers, but not as a WLED lamp does. Check the address.</source>
<translation>{host} 有响应，但不是 WLED 灯。请检查地址。</translation>
</message>
<message>
<source>{key}, in metres:</source>
<translation>{key}，单位为米：</translation>
</message>
<message>
<source>{kind}, {columns} × {rows} squares of {square:g} mm</source>
<translation>{kind}，{columns} × {rows} 格，每格 {square:g} mm</translation>
</message>
<message>
<source>{kind}: {name}</source>
<translation>{kind}：{name}</translation>
</message>
<message>
<source>{length:.1f} mm</source>
<translation>{length:.1f} mm</translation>
</message>
<message>
<source>{light}: {found} found</source>
<translation>{light}：检出 {found} 个</translation>
</message>
<message>
<source>{light}: {hits} of {present} found (simulated)</source>
<translation>{light}：{present} 个中检出 {hits} 个（仿真）</translation>
</message>
<message>
<source>{model} and its report will be gone for good.</source>
<translation>{model} 及其报告将被永久删除。</translation>
</message>
<message>
<source>{model} is ready. Press Use to pick with it.</source>
<translation>{model} 已就绪。按“使用”即可用它采摘。</translation>
</message>
<message>
<source>{model} was made with the recipe {other}, so it cannot start {name}.</source>
<translation>{model} 是用 {other} 方案训练的，不能作为 {name} 的起点。</translation>
</message>
<message>
<source>{model}: {photos} photos ({split}) at a threshold of {conf:.2f}; F1 suggests {best:.2f}.</source>
<translation>{model}：{photos} 张照片（{split}），阈值 {conf:.2f}；按 F1 建议取 {best:.2f}。</translation>
</message>
<message>
<source>{name} has labels, so its joints can only be renamed, or added at the end.</source>
<translation>{name} 已有标注，其关键点只能改名或在末尾添加。</translation>
</message>
<message>
<source>{name} has {count:,} frames. Identities need frames close together; a detector does not.</source>
<translation>{name} 共有 {count:,} 帧。标注跟踪 ID 需要相邻较近的帧，训练检测器则不需要。</translation>
</message>
<message>
<source>{name} not fit to pick</source>
<translation>{name} 不可用于采摘</translation>
</message>
<message>
<source>{name} verified</source>
<translation>{name} 已验证</translation>
</message>
<message>
<source>{name}, {condition}</source>
<translation>{name}，{condition}</translation>
</message>
<message>
<source>{number:,} of {count:,}</source>
<translation>{number:,} / {count:,}</translation>
</message>
<message>
<source>{objects:,} objects on {images:,} images.</source>
<translation>{images:,} 张图像，共 {objects:,} 个目标。</translation>
</message>
<message>
<source>{objects} objects on {images} images, written to {folder}.</source>
<translation>已将 {images} 张图像上的 {objects} 个目标写入 {folder}。</translation>
</message>
<message>
<source>{packages} missing. To train, run: python3 installer/run.py --with-train</source>
<translation>缺少 {packages}。如需训练，请运行：python3 installer/run.py --with-train</translation>
</message>
<message>
<source>{package} brings a second Qt. Uninstall it, then reinstall opencv-python-headless.</source>
<translation>{package} 会带入第二份 Qt。请卸载它，再重装 opencv-python-headless。</translation>
</message>
<message>
<source>{phase}, s</source>
<translation>{phase}（s）</translation>
</message>
<message>
<source>{photos} held-out photos of {data}, at a threshold of {conf:.2f}. F1 suggests {best:.2f}.</source>
<translation>{data} 的 {photos} 张留出照片，阈值 {conf:.2f}。按 F1 建议取 {best:.2f}。</translation>
</message>
<message>
<source>{photos} photos. mAP50-95 is {map:.1f}. The threshold is {conf:.2f}; F1 suggests {best:.2f}.</source>
<translation>共 {photos} 张照片。mAP50-95 为 {map:.1f}。阈值为 {conf:.2f}；按 F1 建议取 {best:.2f}。</translation>
</message>
<message>
<source>{problem} It is left out; replace or remove it.</source>
<translation>{problem}已略过，请替换或删除它。</translation>
</message>
<message>
<source>{rate:.0f} frames/s</source>
<translation>{rate:.0f} 帧/秒</translation>
</message>
<message>
<source>{reason} Nothing moves until you press Reset.</source>
<translation>{reason}按“复位”之前不会有任何运动。</translation>
</message>
<message>
<source>{reason} Press Reset to go on.</source>
<translation>{reason}请按“复位”继续。</translation>
</message>
<message>
<source>{remark} Refining.</source>
<translation>{remark}正在细化。</translation>
</message>
<message>
<source>{remark} The best colour that was photographed is kept.</source>
<translation>{remark}已保留实拍中最好的颜色。</translation>
</message>
<message>
<source>{rgb} gives a distance of {distance:.1f}, from {count} photographs.</source>
<translation>{rgb} 的颜色距离为 {distance:.1f}，共拍摄 {count} 张。</translation>
</message>
<message>
<source>{rgb} should reach {distance:.1f}. To confirm it, add a photo named {name} to the folder.</source>
<translation>{rgb} 预计可达 {distance:.1f}。如需确认，请在文件夹中添加名为 {name} 的照片。</translation>
</message>
<message>
<source>{seconds:.2f} s</source>
<translation>{seconds:.2f} s</translation>
</message>
<message>
<source>{text} is not a box. Write it as X1,Y1,X2,Y2.</source>
<translation>{text} 不是矩形框。请写成 X1,Y1,X2,Y2。</translation>
</message>
<message>
<source>{title} does not finish loading.</source>
<translation>{title} 一直未加载完。</translation>
</message>
<message>
<source>{title}: its process ended unexpectedly.</source>
<translation>{title}：进程意外退出。</translation>
</message>
<message>
<source>{tracks} tracks in {frames} frames, written to {file}.</source>
<translation>已将 {frames} 帧中的 {tracks} 条轨迹写入 {file}。</translation>
</message>
<message>
<source>°/s</source>
<translation>°/s</translation>
</message>
</context>
</TS>
